import type { LessonPhrases } from "../../../src/locales/index.ts";
import { type Emphasis, hasMarkup, plainText, tidyLines, withMarks } from "../html.ts";
import { hasMedia } from "../media.ts";
import { inOneLanguage } from "./multilang.ts";
import { withoutTex } from "./tex.ts";

/** Turns a question's texts into plain ones. */
export interface TextReader {
  /** What a learner reads. */
  readonly shown: (written: string) => string;
  /** An option. One that is only a tag, such as `<br>`, means that tag. */
  readonly listed: (written: string) => string;
  /** An answer to be typed, without signs for emphasis. Its tags are text, unless the question is HTML and they hold words. */
  readonly typed: (written: string) => string;
}

/** Bold and italics are mere emphasis, unless the question speaks of them. */
const NAMES_OF_EMPHASIS: readonly [Emphasis, RegExp][] = [
  ["bold", /\b(?:bold(?:ed|face)?\b(?![;"'])(?<!: ?bold)|en gras\b|fett ?gedruckt|negrit[ao]|grassetto)/i],
  ["italic", /\b(?:itali(?:cs|ci[sz]ed|que)|kursiv|cursiva|corsivo|itálico)/i],
];
const MARKDOWN_EMPHASIS = /(\*{1,2}|`)(?=\S)([^*`]*[^*`\s])\1/g;

/** Gives the reader for each of Moodle's text formats in `question`. With none named, HTML is told by its tags. */
export function textReader(question: string, phrases: LessonPhrases): (format: string | undefined) => TextReader {
  const named = NAMES_OF_EMPHASIS.filter(([, name]) => name.test(question)).map(([mark]) => mark);
  const marks: Emphasis[] = ["underline", "strike", ...named];
  return (format) => {
    const isHtml = (text: string): boolean => format === "html" || (!format?.startsWith("plain") && hasMarkup(text));
    const shown = (written: string): string => {
      const chosen = inOneLanguage(written, phrases);
      const text = format === "markdown" && named.length === 0 ? chosen.replace(MARKDOWN_EMPHASIS, "$2") : chosen;
      return withoutTex(isHtml(text) ? withMarks(text, marks) : tidyLines(text));
    };
    return {
      shown,
      listed: (written) => shown(written) || (/^\s*<[^<>]+>\s*$/.test(written) && !hasMedia(written) ? written : ""),
      typed: (written) => ((format === "html" || !written.includes("<")) && plainText(written)) || tidyLines(written),
    };
  };
}
