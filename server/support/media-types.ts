/** The only kinds of file that are kept and served, by the extension that ends their id. Browsers show or play each. */
export const MEDIA_TYPES: ReadonlyMap<string, string> = new Map([
  ["png", "image/png"],
  ["jpg", "image/jpeg"],
  ["gif", "image/gif"],
  ["webp", "image/webp"],
  ["avif", "image/avif"],
  ["bmp", "image/bmp"],
  ["svg", "image/svg+xml"],
  ["mp3", "audio/mpeg"],
  ["m4a", "audio/mp4"],
  ["aac", "audio/aac"],
  ["ogg", "audio/ogg"],
  ["opus", "audio/ogg"],
  ["wav", "audio/wav"],
  ["flac", "audio/flac"],
  ["webm", "audio/webm"],
]);

/** The bytes of pictures and sounds, by id. */
export type MediaFiles = ReadonlyMap<string, Uint8Array>;

export function extensionOf(id: string): string {
  return id.slice(id.lastIndexOf(".") + 1);
}
