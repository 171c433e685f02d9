import type { Button } from "../../../src/locales/index.ts";
import type { Command, Reply } from "../../../src/protocol/commands.ts";
import { Refusal } from "../../../src/support/refusal.ts";
import type { AnonymousEvent } from "../../../src/tutor/input.ts";
import type { Caller } from "../../access/caller.ts";
import { GUIDE, HUD_NAME, TEST_DESK } from "../../kit/binding.ts";
import { choiceLabels } from "../../kit/dialog.ts";
import type { Gateway } from "../gateway.ts";
import { type Bookmark, readBookmark } from "./bookmark.ts";
import { buttonOf } from "./buttons.ts";
import { chatLine, showCodeBox, showInPassing, showMenu, showPage, showScore, type Viewpoint } from "./display.ts";
import { line, type ScriptInput } from "./wire.ts";

/** One input from a learner, and all that is needed to answer it. */
export interface ScriptTurn extends Viewpoint {
  readonly gateway: Gateway;
  readonly caller: Caller;
  readonly input: ScriptInput;
  readonly object: string;
}

type Event = AnonymousEvent | { readonly type: "join"; readonly code: string };
type Lines = Promise<string[]> | string[];

/** Turns a touch or a click into an event or a page turn, and gives the lines to show. Throws the event's refusal. */
export function takeTurn(turn: ScriptTurn): Lines {
  const [verb, carried] = firstWord(turn.input.content);
  if (verb === "touch") return touch(turn);
  if (verb === "reply") return respond(turn, ...firstWord(carried));
  if (verb === "poll") return fetchMessages(turn);
  if (verb === "hello") return greetHud(turn);
  if (verb === "event") return relay(turn, carried);
  throw new Refusal("malformed", "An input starts with touch, reply, hello, poll or event.");
}

function firstWord(text: string): [string, string] {
  const space = text.indexOf(" ");
  return space < 0 ? [text, ""] : [text.slice(0, space), text.slice(space + 1)];
}

async function submit({ gateway, caller, input, avatar }: ScriptTurn, event: Event): Promise<Command[]> {
  const sent = { ...event, id: input.id, learner: avatar, name: input.avatarName || undefined };
  const reply = await gateway.submit(caller, sent, "lsl");
  if ("error" in reply) throw new Refusal(reply.error.code, reply.error.message);
  return reply.commands;
}

async function play(turn: ScriptTurn, event: Event): Promise<string[]> {
  return showPage(turn, turn.input.id, await submit(turn, event), 0);
}

async function touch(turn: ScriptTurn): Promise<string[]> {
  if (turn.object === GUIDE) return [line("pair", turn.avatar), ...(await play(turn, { type: "guide" }))];
  // Never `hears`: a learner's sound may be off, and text has to be enough.
  return play(turn, turn.object === TEST_DESK ? { type: "test" } : { type: "touch", object: turn.object });
}

function respond(turn: ScriptTurn, writtenBookmark: string, text: string): Lines {
  const bookmark = readBookmark(writtenBookmark);
  if (!bookmark) return touch(turn);
  const isBlank = text.trim() === "";
  if (bookmark.kind === "code") return isBlank ? [] : join(turn, bookmark, text);
  if (bookmark.kind === "answer") return isBlank ? showMenu(turn, bookmark) : answer(turn, bookmark, text);
  const button = buttonOf(text);
  return button ? BUTTONS[button](turn, bookmark) : choose(turn, bookmark, text);
}

const BUTTONS: Readonly<Record<Button, (turn: ScriptTurn, bookmark: Bookmark) => Lines>> = {
  more: (turn, bookmark) => turnPage(turn, bookmark, 1),
  onward: (turn, bookmark) => turnPage(turn, bookmark, 1),
  back: (turn, bookmark) => turnPage(turn, bookmark, -1),
  resume: (turn, bookmark) => turnPage(turn, bookmark, 0),
  next: (turn, { command }) => play(turn, { type: "next", object: lessonObject(turn), command }),
  pass: (turn, bookmark) => answer(turn, bookmark, ""),
  again: touch,
  menu: showMenu,
  close: () => [],
  refuse: () => [],
  stop: async (turn) => showInPassing(turn, turn.input.id, await submit(turn, { type: "leave" })),
  guide: (turn) => play(turn, { type: "guide" }),
  progress: (turn) => play(turn, { type: "progress" }),
  test: (turn) => play(turn, { type: "test" }),
  join: showCodeBox,
  erase: (turn) => play(turn, { type: "erase" }),
  agree: (turn) => play(turn, { type: "consent" }),
  hud: ({ avatar, phrases }) => [
    line("pair", avatar),
    chatLine(avatar, phrases.hudSteps),
    line("give", avatar, HUD_NAME),
  ],
};

function lessonObject({ object }: ScriptTurn): string | undefined {
  return object === GUIDE || object === TEST_DESK ? undefined : object;
}

function answer(turn: ScriptTurn, { command }: Bookmark, text: string): Promise<string[]> {
  return play(turn, { type: "answer", object: lessonObject(turn), command, text });
}

function join(turn: ScriptTurn, bookmark: Bookmark, code: string): Promise<string[]> {
  return play(turn, { type: "join", code }).catch((error: Refusal) => {
    if (error.code !== "wrong_code") throw error;
    return [chatLine(turn.avatar, error.message), ...showCodeBox(turn, bookmark)];
  });
}

function recall({ gateway, caller, avatar }: ScriptTurn, { event }: Bookmark): Command[] | undefined {
  const reply = gateway.recall(caller, avatar, event);
  return reply && "commands" in reply && reply.commands.length > 0 ? reply.commands : undefined;
}

function turnPage(turn: ScriptTurn, bookmark: Bookmark, pages: number): Lines {
  const commands = recall(turn, bookmark);
  return commands ? showPage(turn, bookmark.event, commands, bookmark.page + pages) : touch(turn);
}

/** Anything but one of the labels is not marked: the question is shown again. */
function choose(turn: ScriptTurn, bookmark: Bookmark, label: string): Lines {
  const last = recall(turn, bookmark)?.at(-1);
  const choices = (last?.type === "quiz" && last.choices) || [];
  const choice = choices[choiceLabels(choices).indexOf(label)];
  return choice === undefined ? turnPage(turn, bookmark, 0) : answer(turn, bookmark, choice);
}

async function fetchMessages(turn: ScriptTurn): Promise<string[]> {
  const commands = await submit(turn, { type: "poll" });
  // A request for consent waits for a touch.
  return commands.every(({ type }) => type === "say") ? showInPassing(turn, turn.input.id, commands) : [];
}

/** A HUD that has just been paired shows its wearer's score. */
async function greetHud(turn: ScriptTurn): Promise<string[]> {
  const commands = await submit(turn, { type: "progress" });
  const notices = commands.filter(({ type }) => type === "say");
  const ready = line("hover", "", turn.phrases.hudReady);
  return [ready, ...showScore(turn, commands), ...showInPassing(turn, turn.input.id, notices)];
}

/** For programs: an event as JSON, and its reply as JSON beside what a script would show. */
async function relay(turn: ScriptTurn, json: string): Promise<string[]> {
  const reply: Reply = await turn.gateway.submit(turn.caller, Buffer.from(json), "lsl");
  const shown =
    "commands" in reply && reply.commands.length > 0 ? showPage(turn, turn.input.id, reply.commands, 0) : [];
  return [line("json", turn.avatar, JSON.stringify(reply)), ...shown];
}
