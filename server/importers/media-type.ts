import { MEDIA_TYPES } from "../support/media-types.ts";

export type MediaKind = "picture" | "sound";

/** Other names that the library gives to what a browser takes as one of ours. Recorders write sound as MP4 video. */
const ALSO_KNOWN_AS: Readonly<Record<string, string>> = { apng: "png", oga: "ogg", mp4: "m4a", m4b: "m4a" };
const SVG_OPENING_BYTES = 4096;

/** The extension of a file's type, told from its bytes alone. Undefined unless it is served as that `kind`. */
export async function servedExtension(bytes: Uint8Array, kind: MediaKind): Promise<string | undefined> {
  const extension = isSvg(bytes) ? "svg" : await binaryExtension(bytes);
  return MEDIA_TYPES.get(extension)?.startsWith(kind === "picture" ? "image/" : "audio/") ? extension : undefined;
}

async function binaryExtension(bytes: Uint8Array): Promise<string> {
  const { fileTypeFromBuffer } = await import("file-type");
  // Some encoders leave zeros before an MP3's first frame, or after its tag.
  const start = afterId3Tag(bytes);
  const padding = bytes.subarray(start).findIndex((byte) => byte !== 0);
  const sniff = async (from: number): Promise<string | undefined> =>
    (await fileTypeFromBuffer(bytes.subarray(from)).catch(() => undefined))?.ext;
  const found = (await sniff(0)) ?? (padding > 0 && (await sniff(start + padding)) === "mp3" ? "mp3" : "");
  return ALSO_KNOWN_AS[found] ?? found;
}

/** The tag's header is ten bytes, of which the last four give its length, seven bits in each. */
function afterId3Tag(bytes: Uint8Array): number {
  if (!Buffer.from("ID3").equals(bytes.subarray(0, 3))) return 0;
  return 10 + bytes.subarray(6, 10).reduce((length, byte) => 128 * length + (byte & 127), 0);
}

function isSvg(bytes: Uint8Array): boolean {
  const opening = new TextDecoder().decode(bytes.subarray(0, SVG_OPENING_BYTES)).replace(/<!--.*?-->/gs, "");
  return opening.trimStart().startsWith("<") && /<(?![?!])[^\s>]*/.exec(opening)?.[0] === "<svg";
}
