// Ids as paths. A folder ends with a slash, and the top of the shelf is ''.

/** What a link may leave off the name of a page. */
const PAGE_EXTENSIONS = ['.md', '.mdx', '.markdown', '.html'];
/** What a link to a folder shows. */
const FOLDER_PAGES = [
  ...['README.md', 'README.markdown', 'README.rst', 'README.txt', 'README'],
  ...['index.md', 'index.mdx', 'index.html'],
];

/** The form in which paths are compared. A sigma's lower case depends on what follows it. */
export function foldPath(path: string): string {
  return path.toLowerCase().normalize().replaceAll('ς', 'σ').replaceAll('\u00a0', ' ');
}

export function folderOf(id: string): string {
  return id.slice(0, id.lastIndexOf('/') + 1);
}

/** From the top of the shelf down to the path's own folder. */
export function foldersAbove(path: string): string[] {
  const folders = [''];
  for (let at = path.indexOf('/'); at >= 0; at = path.indexOf('/', at + 1))
    folders.push(path.slice(0, at + 1));
  return folders;
}

/** The files that a path may mean, the likeliest first. */
export function filesAt(path: string): string[] {
  return [path, ...PAGE_EXTENSIONS.map((extension) => path + extension)];
}

export function pagesOfFolder(path: string): string[] {
  return FOLDER_PAGES.map((page) => (path ? `${path}/${page}` : page));
}

/** The inverse of `filesAt` and `pagesOfFolder`: the paths that may mean a file, folded. */
export function pathsTo(file: string): string[] {
  const path = foldPath(file);
  const folder = folderOf(path);
  const extension = PAGE_EXTENSIONS.find((each) => path.endsWith(each));
  const isFolderPage = FOLDER_PAGES.some((page) => folder + foldPath(page) === path);
  return [
    path,
    ...(extension ? [path.slice(0, -extension.length)] : []),
    ...(isFolderPage ? [folder.slice(0, -1)] : []),
  ];
}
