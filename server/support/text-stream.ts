import { createReadStream } from "node:fs";
import { stat } from "node:fs/promises";
import { getBOMEncoding, TextDecoder as StandardDecoder } from "@exodus/bytes/encoding-lite.js";

/** A file's text in pieces, decoded as `decodeText` would decode the whole. A pipe cannot be read twice, so it is UTF-8. */
export async function* streamText(path: string): AsyncGenerator<string> {
  const unmarked = !(await stat(path)).isFile() || (await isUtf8File(path)) ? "utf-8" : "windows-1252";
  let decoder: InstanceType<typeof StandardDecoder> | undefined;
  for await (const bytes of createReadStream(path)) {
    decoder ??= new StandardDecoder(getBOMEncoding(bytes) ?? unmarked);
    yield decoder.decode(bytes, { stream: true });
  }
  if (decoder) yield decoder.decode();
}

async function isUtf8File(path: string): Promise<boolean> {
  const decoder = new StandardDecoder("utf-8", { fatal: true });
  try {
    for await (const bytes of createReadStream(path)) decoder.decode(bytes, { stream: true });
    decoder.decode();
    return true;
  } catch (error) {
    if (error instanceof TypeError) return false;
    throw error;
  }
}
