import { realpath, stat } from "node:fs/promises";
import { isAbsolute, relative, resolve, sep } from "node:path";

export type FolderFile = { readonly path: string; readonly size: number } | "outside" | "missing";

/** Finds a file that a course names, in or below its folder. A link is followed only if it ends there too. */
export async function fileInFolder(folder: string, name: string): Promise<FolderFile> {
  const written = name.replaceAll("\\", "/");
  // Before the disk is asked, so that the answer says nothing of what lies outside.
  if (!isWithin(resolve(folder), resolve(folder, written))) return "outside";
  // A file that was named on a Mac may have its accents decomposed.
  for (const spelling of new Set([written, written.normalize("NFC"), written.normalize("NFD")])) {
    const path = await realpath(resolve(folder, spelling)).catch(() => undefined);
    if (path === undefined) continue;
    if (!isWithin(await realpath(folder), path)) return "outside";
    const file = await stat(path).catch(() => undefined);
    if (file?.isFile()) return { path, size: file.size };
  }
  return "missing";
}

function isWithin(folder: string, path: string): boolean {
  const way = relative(folder, path);
  return !isAbsolute(way) && way.split(sep)[0] !== "..";
}
