/** Printable ASCII, which no normalizing changes, and which so needs none of Unicode's tables. */
export function isAscii(text: string): boolean {
  return /^[ -~]*$/.test(text);
}
