import { createRequire } from "node:module";

const MEDIA = /<(?:img|audio|video|object|embed|iframe)\b|\[sound:|@@PLUGINFILE@@/i;
const SOUND_TAG = /\[sound:([^\]]{1,1000})\]/;
const SOUND_FILE = /\.(?:mp3|m4a|aac|ogg|oga|opus|wav|flac)$/i;
/** The parser's time grows with the square of the nesting. */
const MOST_TAGS = 5000;

export interface NamedMedia {
  picture?: string;
  sound?: string;
}

let parsing: typeof import("htmlparser2") | undefined;

export function withoutSoundTags(text: string): string {
  return text.replace(/\[sound:[^[\]]*\]/g, "");
}

export function hasMedia(text: string): boolean {
  return MEDIA.test(text);
}

/** The first picture and the first sound that a field or a question shows: a file's name, a data: URI or an address. */
export function mediaIn(html: string): NamedMedia {
  if (!hasMedia(html)) return {};
  // Most lists hold no HTML, so the parser is loaded at its first use.
  parsing ??= createRequire(import.meta.url)("htmlparser2") as typeof import("htmlparser2");
  const found: NamedMedia = {};
  let [text, isInAudio] = ["", false];
  const parser = new parsing.Parser({
    onopentag(tag: string, { src, href, data }: Record<string, string | undefined>): void {
      const name = nameIn(src ?? href ?? data ?? "");
      isInAudio ||= tag === "audio";
      if (!name) return;
      if (tag === "img" || (tag === "object" && /\.svg$/i.test(name))) found.picture ??= name;
      // Moodle turns a link to one of its own audio files into a player.
      else if (isInAudio || (SOUND_FILE.test(name) && (tag !== "a" || hasMedia(href ?? "")))) found.sound ??= name;
    },
    onclosetag(tag: string): void {
      if (tag === "audio") isInAudio = false;
    },
    ontext(piece: string): void {
      text += piece;
    },
  });
  parser.end(html.split("<", MOST_TAGS).join("<"));
  const tagged = SOUND_TAG.exec(text)?.[1]?.trim();
  return tagged ? { ...found, sound: tagged } : found;
}

export function isRemote(name: string): boolean {
  return /^(?:[a-z][a-z\d+.-]+:)?\/\//i.test(name);
}

export function isDataUri(name: string): boolean {
  return /^data:[^,]{0,200},/i.test(name);
}

/** A name with a bare % was never encoded. */
export function percentDecoded(name: string): string {
  try {
    return decodeURIComponent(name);
  } catch {
    return name;
  }
}

function nameIn(attribute: string): string {
  const source = attribute.trim();
  if (isDataUri(source) || isRemote(source)) return source;
  return percentDecoded(/^@@PLUGINFILE@@\/([^?#]*)/.exec(source)?.[1] ?? source);
}
