import { createHash } from "node:crypto";
import { unescape as percentDecoded } from "node:querystring";
import { fromHtml } from "../html.ts";
import { hasMedia, mediaIn } from "../media.ts";

/** What a question shows, before its HTML is removed. */
export interface QuestionMedia {
  readonly text: string;
  readonly options?: readonly string[];
  /** The files that came with the text, in base64, by their paths without the first slash. */
  readonly files?: ReadonlyMap<string, string>;
}

type MediaNames = { picture?: string; sound?: string };

/** Moodle turns a link to a sound into a player. */
const SOUND_LINK = /\shref=["']([^"'<>]+\.(?:mp3|ogg|oga|opus|wav|m4a|aac|flac))[?"']/i;
const EMBEDDING = /<(?:img|audio|video|object|embed|iframe)\b/gi;

/** Adds a question's first picture and first sound to `store`, and says what a learner will miss. */
export function keepMedia(
  { text, options = [], files }: QuestionMedia,
  store: Map<string, Uint8Array>,
): { kept: MediaNames; losses: string[] } {
  const embedded = mediaIn(text);
  const sources = { picture: embedded.picture, sound: embedded.sound ?? SOUND_LINK.exec(text)?.[1] };
  const kept: MediaNames = {};
  for (const kind of ["picture", "sound"] as const) {
    const file = fileAt(sources[kind] ?? "", files);
    if (!file?.bytes.length) continue;
    kept[kind] = nameFor(file);
    store.set(kept[kind], file.bytes);
  }
  const shown = (text.match(EMBEDDING)?.length ?? 0) + Number(SOUND_LINK.test(text));
  const isMissing = (sources.picture && !kept.picture) || (sources.sound && !kept.sound);
  const hasMore = shown > Object.values(sources).filter(Boolean).length || options.some(hasMedia);
  const losses = [
    kept.picture && "has a picture, which objects in a virtual world cannot show.",
    isMissing && "is asked without a picture or a sound that is not in this file.",
    hasMore && "has a video, a second picture or sound, or one in an option, which is not kept.",
  ];
  return { kept, losses: losses.filter((loss) => typeof loss === "string") };
}

interface Attachment {
  readonly path: string;
  readonly bytes: Buffer;
}

function fileAt(source: string, files: QuestionMedia["files"]): Attachment | undefined {
  const [opening, kind, extension] = /^data:(image|audio)\/(\w+)[^,]*;base64,/.exec(source) ?? [];
  if (opening) return { path: `${kind}.${extension}`, bytes: Buffer.from(source.slice(opening.length), "base64") };
  const written = source.replace(/^@@PLUGINFILE@@\//, "");
  const path = [written, percentDecoded(fromHtml(written).replace(/[?#].*/, ""))].find((each) => files?.has(each));
  return path === undefined ? undefined : { path, bytes: Buffer.from(files?.get(path) ?? "", "base64") };
}

/** Many questions have an "image.png" of their own. A hash keeps them apart, wherever they move in the bank. */
function nameFor({ path, bytes }: Attachment): string {
  const name = path
    .slice(path.lastIndexOf("/") + 1)
    .slice(-60)
    .replace(/[^\p{L}\p{N}.-]+|\.(?=\.)/gu, "_");
  return `${createHash("sha256").update(bytes).digest("hex").slice(0, 12)}-${name}`;
}
