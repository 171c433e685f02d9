import type { WorldPhrases } from "../../../src/locales/index.ts";
import type { Command } from "../../../src/protocol/commands.ts";
import { paginate } from "../../kit/dialog.ts";
import { soundName } from "../../kit/sound-names.ts";
import { type Bookmark, writeBookmark } from "./bookmark.ts";
import { inViewerOrder, menuScreen, type Screen, screensOf } from "./screens.ts";
import { line, WIRE_LIMITS } from "./wire.ts";

/** Who is looking, and through what. */
export interface Viewpoint {
  readonly avatar: string;
  readonly phrases: WorldPhrases;
  readonly isHud: boolean;
  readonly atGuide: boolean;
}

/** The lines that show one page of an event's reply. */
export function showPage(view: Viewpoint, event: string, commands: readonly Command[], wanted: number): string[] {
  const screens = screensOf(commands, view.phrases, view.atGuide);
  const page = Math.max(0, Math.min(wanted, screens.length - 1));
  const screen = screens[page]!;
  const last = commands.at(-1)!;
  const bookmark = { kind: screen.kind, event, page, command: last.id };
  // Counted from the end, a question that is shown again keeps its name, and its earlier dialog still works.
  const dialog = dialogLine(view, `${last.id}.${screens.length - page}`, bookmark, screen);
  const sound = last.type === "teach" && page === screens.length - 1 && soundName(last);
  return [...(sound ? [line("sound", view.avatar, sound)] : []), ...showScore(view, commands), dialog];
}

export function showMenu(view: Viewpoint, bookmark: Bookmark): string[] {
  const menu = menuScreen(view.phrases, bookmark.kind === "answer", view.isHud);
  return [dialogLine(view, `${bookmark.command}.menu`, { ...bookmark, kind: "buttons" }, menu)];
}

export function showCodeBox(view: Viewpoint, bookmark: Bookmark): string[] {
  const box = { kind: "code", text: view.phrases.typeCode, buttons: [] } as const;
  return [dialogLine(view, `${bookmark.command}.join`, { ...bookmark, kind: "code" }, box)];
}

/** For what needs no response: private chat, unless it is too long for one message. */
export function showInPassing(view: Viewpoint, event: string, commands: readonly Command[]): string[] {
  if (commands.length === 0) return [];
  const text = commands.map((command) => command.text).join("\n");
  if (Buffer.byteLength(text) > WIRE_LIMITS.chatBytes) return showPage(view, event, commands, 0);
  return [chatLine(view.avatar, text), ...showScore(view, commands)];
}

export function showScore({ isHud, phrases }: Viewpoint, commands: readonly Command[]): string[] {
  const score = isHud ? commands.flatMap((command) => ("score" in command && command.score) || []).at(-1) : undefined;
  return score ? [line("hover", "", phrases.hudScore(score))] : [];
}

export function chatLine(avatar: string, text: string): string {
  return line("say", avatar, paginate(text, WIRE_LIMITS.chatBytes)[0]!);
}

/** The script puts "Tutorbridge: " in front. */
export function ownerLine(text: string): string {
  return line("owner", "", paginate(text, WIRE_LIMITS.chatBytes)[0]!);
}

function dialogLine({ avatar }: Viewpoint, question: string, bookmark: Bookmark, { text, buttons }: Screen): string {
  return line("dialog", avatar, text, question, writeBookmark(bookmark), ...inViewerOrder(buttons));
}
