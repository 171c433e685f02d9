import { isAscii } from "node:buffer";
import { createReadStream } from "node:fs";
import { getBOMEncoding, TextDecoder as StandardDecoder } from "@exodus/bytes/encoding.js";
import { encodingOf } from "./encoding.ts";

/** A file's text in pieces. The first piece that is more than ASCII tells the encoding. */
export async function* streamText(path: string): AsyncGenerator<string> {
  let decoder: InstanceType<typeof StandardDecoder> | undefined;
  for await (const bytes of createReadStream(path)) {
    if (!decoder && !isAscii(bytes)) decoder = new StandardDecoder(getBOMEncoding(bytes) ?? encodingOf(bytes));
    yield decoder ? decoder.decode(bytes, { stream: true }) : bytes.toString();
  }
  if (decoder) yield decoder.decode();
}
