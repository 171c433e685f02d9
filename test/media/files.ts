import { mkdirSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { crc32, deflateSync } from "node:zlib";
import { temporaryFolder } from "../server/harness.ts";

/** A PNG of one colour. */
export function png(shade = 0, width = 4, height = 3) {
  function chunk(type, data) {
    const [body, frame] = [Buffer.concat([Buffer.from(type), data]), Buffer.alloc(12 + data.length)];
    frame.writeUInt32BE(data.length);
    body.copy(frame, 4);
    frame.writeUInt32BE(crc32(body), 8 + data.length);
    return frame;
  }
  const header = Buffer.from([0, 0, 0, 0, 0, 0, 0, 0, 8, 0, 0, 0, 0]);
  header.writeUInt32BE(width);
  header.writeUInt32BE(height, 4);
  const row = Buffer.alloc(width + 1, shade).fill(0, 0, 1);
  const pixels = deflateSync(Buffer.concat(Array(height).fill(row)));
  const signature = Buffer.from("89504e470d0a1a0a", "hex");
  return Buffer.concat([signature, chunk("IHDR", header), chunk("IDAT", pixels), chunk("IEND", Buffer.alloc(0))]);
}

/** A tone, at 8,000 samples a second and a byte each. */
export function wav(pitch = 1, samples = 1600) {
  const file = Buffer.alloc(44 + samples);
  file.write("RIFF....WAVEfmt ");
  file.writeUInt32LE(36 + samples, 4);
  Buffer.from("1000000001000100401f0000401f000001000800", "hex").copy(file, 16);
  file.write("data", 36);
  file.writeUInt32LE(samples, 40);
  for (let at = 0; at < samples; at++) file[44 + at] = 128 + 50 * Math.sin((at * pitch) / 7);
  return file;
}

export const svg = (inside = "") =>
  Buffer.from(
    `<?xml version="1.0"?>\n<!-- a <b> -->\n<svg xmlns="http://www.w3.org/2000/svg" width="9" height="9">${inside}</svg>`,
  );

/** Writes files into a new folder, and returns the path of the first. */
export function folderWith(files) {
  const folder = temporaryFolder();
  for (const [name, content] of Object.entries(files)) {
    mkdirSync(dirname(join(folder, name)), { recursive: true });
    writeFileSync(join(folder, name), content);
  }
  return join(folder, Object.keys(files)[0]);
}

/** The bytes that a reading holds for one of its course's names. */
export function bytesNamed({ course, files }, name) {
  const bytes = files?.get(course.media?.find((file) => file.name === name)?.id);
  return bytes && Buffer.from(bytes);
}

export const PICTURED = {
  "words.csv": "term;meaning;picture;sound\nune lampe;lamp;img/lampe.png;lampe.wav\nun lit;bed;;\nun tapis;rug;;\n",
  "img/lampe.png": png(90),
  "lampe.wav": wav(),
};
