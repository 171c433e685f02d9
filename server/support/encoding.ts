import { chardet } from "jschardet";

/**
 * What Notepad, Excel and older Unix editors save, by the detector's name and then the decoder's. Rarer encodings are
 * left out, since a short list in a common one is too often taken for them.
 */
const ENCODINGS: Readonly<Record<string, string>> = {
  ascii: "utf-8",
  "utf-8": "utf-8",
  "utf-8-sig": "utf-8",
  "utf-16": "utf-16le",
  "utf-16-le": "utf-16le",
  "utf-16-be": "utf-16be",
  ...Object.fromEntries(
    [874, 1250, 1251, 1252, 1253, 1254, 1255, 1256].map((page) => [`cp${page}`, `windows-${page}`]),
  ),
  "koi8-r": "koi8-r",
  cp932: "shift_jis",
  euc_jis_2004: "euc-jp",
  cp949: "euc-kr",
  gb18030: "gb18030",
  big5hkscs: "big5",
};

/** Undefined for what is not text. */
export function encodingOf(bytes: Uint8Array): string | undefined {
  const options = { includeEncodings: Object.keys(ENCODINGS), compatNames: false, maxBytes: bytes.length || 1 };
  return ENCODINGS[chardet.detect(bytes, options).encoding ?? ""];
}
