import { createRequire } from "node:module";
import type { DomNode, FormatCallback } from "html-to-text";
import { valueAt } from "../../src/support/maps.ts";
import { GAP, tidy } from "../../src/support/text.ts";
import { lowered, raised } from "./scripts.ts";

const MARKUP =
  /<\/?(?:p|br|b|i|u|s|em|strong|ins|del|strike|span|div|font|a|img|hr|ul|ol|li|sub|sup|h[1-6]|table|tr|td|audio|video|code|pre|ruby|style|script)(?:\s[^<>]*)?\/?>|&(?:[a-z]{2,8}|#\d{2,6}|#x[\da-f]{2,5});/i;
const MOST_TAGS = 5000;
const MOST_DEPTH = 100;

/** The signs that stand round marked text, and what each is for. */
const MARKS = {
  underline: { sign: "_", selectors: ["u", "ins", "span[style*=underline i]"] },
  strike: { sign: "~", selectors: ["s", "del", "strike", "span[style*=line-through i]"] },
  bold: { sign: "*", selectors: ["b", "strong", "span[style*=bold i]"] },
  italic: { sign: "*", selectors: ["i", "em", "span[style*=italic i]"] },
};

export type Emphasis = keyof typeof MARKS;

const converters = new Map<string, (html: string) => string>();

function textIn(node: DomNode, depth = 0): string {
  if (node.type === "text") return node.data ?? "";
  return depth < MOST_DEPTH ? (node.children ?? []).map((child) => textIn(child, depth + 1)).join("") : "";
}

function trimmed(nodes: DomNode[]): DomNode[] {
  const [first, last] = [nodes[0], nodes.at(-1)];
  if (first?.type === "text") first.data = first.data?.trimStart();
  if (last?.type === "text") last.data = last.data?.trimEnd();
  return nodes;
}

const formatters: Record<string, FormatCallback> = {
  raised: (node: DomNode & { prev?: DomNode | null }, _walk, builder) =>
    builder.addInline(raised(textIn(node), node.prev ? textIn(node.prev) : "")),
  lowered: (node, _walk, builder) => builder.addInline(lowered(textIn(node))),
  marked: (node, walk, builder, { sign }) => {
    const text = textIn(node);
    // People draw a gap by underlining spaces.
    if (sign === "_" && /^\s{2,}$/.test(text)) return builder.addInline(` ${GAP} `);
    if (!/[\p{L}\p{N}]/u.test(text) || text.includes(GAP)) return walk(node.children, builder);
    // The signs go inside any spaces, and round whatever else the element holds.
    builder.addInline(/^\s/.test(text) ? ` ${sign}` : sign);
    walk(trimmed(node.children), builder);
    builder.addInline(/\s$/.test(text) ? `${sign} ` : sign);
  },
};

/** Most lists hold no HTML, so the converter is loaded at its first use. */
function createConverter(marks: readonly Emphasis[]): (html: string) => string {
  const { compile }: typeof import("html-to-text") = createRequire(import.meta.url)("html-to-text");
  const skipped = ["img", "audio", "video", "style", "script", "rt", "rp"].map((selector) => ({
    selector,
    format: "skip",
  }));
  const blocks = ["h1", "h2", "h3", "h4", "h5", "h6", "hr", "tr", "blockquote"].map((selector) => ({
    selector,
    format: "block",
  }));
  const marked = marks.flatMap((mark) =>
    MARKS[mark].selectors.map((selector) => ({ selector, format: "marked", options: { sign: MARKS[mark].sign } })),
  );
  return compile({
    wordwrap: false,
    limits: { maxDepth: MOST_DEPTH },
    formatters,
    selectors: [
      ...skipped,
      ...blocks,
      ...marked,
      { selector: "sup", format: "raised" },
      { selector: "sub", format: "lowered" },
      { selector: "a", format: "inline" },
      ...["td", "th"].map((selector) => ({ selector, format: "inlineSurround", options: { suffix: " " } })),
    ],
  });
}

/** Text that is known to be HTML, as plain lines. */
export function fromHtml(html: string): string {
  return withMarks(html, []);
}

/** The same, with some kinds of emphasis left visible, as in "_underlined_". */
export function withMarks(html: string, marks: readonly Emphasis[]): string {
  if (!/[<&]/.test(html)) return tidy(html).normalize("NFC");
  const convert = valueAt(converters, marks.join(), () => createConverter(marks));
  // The parser's time grows with the square of the nesting. What is cut is far past any limit on text.
  return tidyLines(convert(html.split("<", MOST_TAGS).join("<")));
}

/** "a < b" and "<name>" are not markup. */
export function hasMarkup(text: string): boolean {
  return MARKUP.test(text);
}

/** Text that may hold HTML. */
export function plainText(text: string): string {
  return hasMarkup(text) ? fromHtml(text) : tidyLines(text);
}

export function tidyLines(text: string): string {
  return text.split("\n").map(tidy).filter(Boolean).join("\n").normalize("NFC");
}
