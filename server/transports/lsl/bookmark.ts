import { SCREEN_KINDS, type Screen } from "./screens.ts";

/**
 * Which screen a learner is looking at. The script keeps it and sends it back with the response, so the server keeps
 * nothing, and a restart loses no one's place.
 */
export interface Bookmark {
  readonly kind: Screen["kind"];
  /** The event whose reply is being shown. */
  readonly event: string;
  readonly page: number;
  /** The id of the reply's last command. */
  readonly command: string;
}

export function writeBookmark({ kind, event, page, command }: Bookmark): string {
  return `${SCREEN_KINDS.indexOf(kind)}.${event}.${page}.${command}`;
}

export function readBookmark(text: string): Bookmark | undefined {
  const [, kindIndex, event, page, command] = /^(\d)\.([\w-]+)\.(\d{1,6})\.(.+)$/.exec(text) ?? [];
  const kind = SCREEN_KINDS[Number(kindIndex)];
  return kind && { kind, event: event!, page: Number(page), command: command! };
}
