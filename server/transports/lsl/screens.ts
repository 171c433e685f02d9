import type { Button, WorldPhrases } from "../../../src/locales/index.ts";
import type { Command } from "../../../src/protocol/commands.ts";
import { choiceLabels, DIALOG_BYTES, dialogText, paginate } from "../../kit/dialog.ts";

/** How a learner responds to a screen: with a button, or by typing an answer or a join code. */
export const SCREEN_KINDS = ["buttons", "answer", "code"] as const;

/** One dialog or text box. */
export interface Screen {
  readonly kind: (typeof SCREEN_KINDS)[number];
  readonly text: string;
  /** Labels in reading order. */
  readonly buttons: readonly string[];
}

/** Lays out a reply. The last screen is the one that waits for `next` or `answer`. */
export function screensOf(commands: readonly Command[], phrases: WorldPhrases, atGuide: boolean): Screen[] {
  const last = commands.at(-1)!;
  // A solution must be out of sight before the next question, which may be about the same item.
  const apart = last.type === "quiz" ? commands.findIndex(({ type }) => type === "feedback") + 1 : 0;
  const ending = endingOf(last, phrases, atGuide);
  const closing = pagesOf(commands.slice(apart), phrases, ending);
  if (apart === 0) return closing;
  const onward = { kind: "buttons", buttons: labels(phrases, "onward", "menu", "stop") } as const;
  return [...pagesOf(commands.slice(0, apart), phrases, onward), ...closing];
}

export function menuScreen(phrases: WorldPhrases, canPass: boolean, isHud: boolean): Screen {
  const buttons: Button[] = ["resume", "guide", "progress", "test", "join", "erase", "stop"];
  if (canPass) buttons.unshift("pass");
  if (!isHud) buttons.push("hud");
  return { kind: "buttons", text: phrases.menu, buttons: labels(phrases, ...buttons) };
}

/** Viewers fill rows of three from the bottom up. */
export function inViewerOrder(buttons: readonly string[]): string[] {
  const ordered: string[] = [];
  for (let end = buttons.length; end > 0; end -= 3) ordered.push(...buttons.slice(Math.max(0, end - 3), end));
  return ordered;
}

function pagesOf(commands: readonly Command[], phrases: WorldPhrases, ending: Omit<Screen, "text">): Screen[] {
  const paragraphs = commands.map((command) => paragraphOf(command, phrases));
  const pages = pack(paragraphs);
  return pages.map((text, page): Screen => {
    const back = page > 0 ? labels(phrases, "back") : [];
    if (page < pages.length - 1) {
      return { kind: "buttons", text, buttons: [...back, ...labels(phrases, "more", "stop")] };
    }
    if (ending.kind === "buttons") return { kind: "buttons", text, buttons: [...ending.buttons, ...back] };
    const hinted = `${text}\n\n${phrases.typingHint}`;
    return { ...ending, text: ending.kind !== "code" && Buffer.byteLength(hinted) <= DIALOG_BYTES ? hinted : text };
  });
}

/** Commands share a dialog where they fit whole; otherwise each starts its own. */
function pack(paragraphs: readonly string[]): string[] {
  const pages: string[] = [];
  for (const paragraph of paragraphs) {
    const joined = pages.length > 0 ? `${pages.at(-1)}\n\n${paragraph}` : undefined;
    if (joined && Buffer.byteLength(joined) <= DIALOG_BYTES) pages[pages.length - 1] = joined;
    else pages.push(...paginate(paragraph || " ", DIALOG_BYTES));
  }
  return pages;
}

function paragraphOf(command: Command, phrases: WorldPhrases): string {
  return command.type === "feedback" ? `${command.text}\n${phrases.points(command.score.points)}` : dialogText(command);
}

function endingOf(last: Command, phrases: WorldPhrases, atGuide: boolean): Omit<Screen, "text"> {
  if (last.type === "teach") return { kind: "buttons", buttons: labels(phrases, "next", "menu", "stop") };
  if (last.type === "quiz") {
    if (!last.choices) return { kind: "answer", buttons: [] };
    return { kind: "buttons", buttons: [...choiceLabels(last.choices), ...labels(phrases, "menu", "stop")] };
  }
  const needs = last.type === "done" ? last.needs : undefined;
  if (needs === "code") return { kind: "code", buttons: [] };
  if (needs === "consent") return { kind: "buttons", buttons: labels(phrases, "agree", "refuse") };
  return { kind: "buttons", buttons: labels(phrases, atGuide ? "hud" : "again", "menu", "close") };
}

function labels(phrases: WorldPhrases, ...buttons: readonly Button[]): string[] {
  return buttons.map((button) => phrases.buttons[button]);
}
