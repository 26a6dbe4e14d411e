/** Made on first use and then kept, so that a start pays only for what it needs. */
export function lazy<T>(make: () => T): () => T {
  let made: T | undefined;
  return () => {
    made ??= make();
    return made;
  };
}
