import type { Command } from "../../src/protocol/commands.ts";

/** The most that a dialog or a text box shows, on both platforms. */
export const DIALOG_BYTES = 511;

const graphemes = new Intl.Segmenter();
const encoder = new TextEncoder();

/** The text of each dialog that a command takes. */
export function dialogPages(command: Command): string[] {
  return paginate(dialogText(command), DIALOG_BYTES);
}

/** A button shows about ten characters, so choices go in the text and the buttons are their labels. */
export function dialogText(command: Command): string {
  if (command.type === "teach" && command.link) return `${command.text}\n${command.link}`;
  if (command.type !== "quiz" || !command.choices) return command.text;
  const labels = choiceLabels(command.choices);
  return `${command.text}\n\n${command.choices.map((choice, index) => `${labels[index]}. ${choice}`).join("\n")}`;
}

export function choiceLabels(choices: readonly string[]): string[] {
  return choices.map((_, index) => String.fromCharCode("A".charCodeAt(0) + index));
}

/** Cuts text into pages of at most `bytes` of UTF-8. Joined, the pages are the text. */
export function paginate(text: string, bytes: number): string[] {
  if (Buffer.byteLength(text) <= bytes) return [text];
  const pages: string[] = [];
  const room = new Uint8Array(bytes);
  for (let start = 0; start < text.length; ) {
    // A little more than can fit, so that the character after the cut is seen whole.
    const ahead = text.slice(start, start + bytes + 2);
    const fitting = encoder.encodeInto(ahead, room).read;
    const length = fitting === ahead.length ? fitting : bestBreak(ahead, fitting);
    pages.push(ahead.slice(0, length));
    start += length;
  }
  return pages;
}

/** The end of a paragraph, line, sentence or word in the page's second half; failing that, of a character. */
function bestBreak(text: string, fitting: number): number {
  for (const mark of ["\n\n", "\n", ". ", "。", " "]) {
    const end = text.lastIndexOf(mark, fitting - mark.length) + mark.length;
    if (end > fitting / 2) return end;
  }
  return graphemes.segment(text).containing(fitting)!.index || fitting;
}
