import { createRequire } from "node:module";
import { tidy } from "../../src/support/text.ts";

const MARKUP =
  /<\/?(?:p|br|b|i|u|s|em|strong|span|div|font|a|img|hr|ul|ol|li|sub|sup|h[1-6]|table|tr|td|audio|video|code|pre|ruby|style|script)(?:\s[^<>]*)?\/?>|&(?:[a-z]{2,8}|#\d{2,6}|#x[\da-f]{2,5});/i;
const MOST_TAGS = 5000;

let convert: ((html: string) => string) | undefined;

/** Most lists hold no HTML, so the converter is loaded at its first use. */
function createConverter(): (html: string) => string {
  const { compile }: typeof import("html-to-text") = createRequire(import.meta.url)("html-to-text");
  const skipped = ["img", "audio", "video", "style", "script", "rt", "rp"].map((selector) => ({
    selector,
    format: "skip",
  }));
  const blocks = ["h1", "h2", "h3", "h4", "h5", "h6", "hr", "tr", "blockquote"].map((selector) => ({
    selector,
    format: "block",
  }));
  return compile({
    wordwrap: false,
    limits: { maxDepth: 100 },
    selectors: [
      ...skipped,
      ...blocks,
      { selector: "a", format: "inline" },
      { selector: "td", format: "inlineSurround", options: { suffix: " " } },
    ],
  });
}

/** Text that is known to be HTML, as plain lines. */
export function fromHtml(html: string): string {
  if (!/[<&]/.test(html)) return tidy(html);
  convert ??= createConverter();
  // The parser's time grows with the square of the nesting. What is cut is far past any limit on text.
  return tidyLines(convert(html.split("<", MOST_TAGS).join("<")));
}

/** Text that may hold HTML. "a < b" and "<name>" stay as they are. */
export function plainText(text: string): string {
  return MARKUP.test(text) ? fromHtml(text) : tidyLines(text);
}

export function tidyLines(text: string): string {
  return text.split("\n").map(tidy).filter(Boolean).join("\n").normalize("NFC");
}
