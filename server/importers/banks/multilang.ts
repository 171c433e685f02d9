import { type LessonPhrases, LOCALES } from "../../../src/locales/index.ts";

/** One translation of a passage, and where it stands with its tags. */
interface Version {
  readonly languages: readonly string[];
  readonly start: number;
  readonly end: number;
  readonly text: string;
}

/**
 * Keeps one of each run of translations, as Moodle's filters do for `<span lang="fr" class="multilang">` and
 * `{mlang fr}`: that in the language of the tutor's `phrases`, else that for other languages or in English, else the first.
 */
export function inOneLanguage(text: string, phrases: LessonPhrases): string {
  if (!/multilang|\{mlang/i.test(text)) return text;
  const spoken = Object.entries(LOCALES).find(([, { lessons }]) => lessons === phrases)?.[0] ?? "en";
  let [kept, end] = ["", 0];
  for (const run of runsOf(text)) {
    const [preferred = run[0]] = [spoken, "other", "en"].flatMap((language) =>
      run.filter(({ languages }) => languages.some((each) => each.split(/[-_]/)[0] === language)),
    );
    kept += text.slice(end, run[0].start) + preferred.text;
    end = (run.at(-1) ?? preferred).end;
  }
  return kept + text.slice(end);
}

/** Translations of one passage have only spaces between them, and no language twice. */
function runsOf(text: string): [Version, ...Version[]][] {
  const runs: [Version, ...Version[]][] = [];
  let [end, languages] = [0, new Set<string>()];
  for (const version of versionsOf(text)) {
    const run = runs.at(-1);
    const name = version.languages.join();
    if (run && !languages.has(name) && text.slice(end, version.start).trim() === "") run.push(version);
    else {
      runs.push([version]);
      languages = new Set();
    }
    languages.add(name);
    end = version.end;
  }
  return runs;
}

function* versionsOf(text: string): Generator<Version> {
  let open: { languages: string[]; start: number; inside: number; depth: number } | undefined;
  for (const { 0: tag, index } of text.matchAll(/<\/?span\b[^<>]*>|\{mlang\b[^{}]*\}/gi)) {
    const end = index + tag.length;
    if (open) {
      open.depth += /^<\/|^\{mlang\s*\}/i.test(tag) ? -1 : 1;
      if (open.depth > 0) continue;
      yield { languages: open.languages, start: open.start, end, text: text.slice(open.inside, index) };
      open = undefined;
    } else {
      const named = /\bmultilang\b/i.test(tag) ? /\slang=["']?([\w-]+)/i : /^\{mlang\s(.*)\}/i;
      const languages = named
        .exec(tag)?.[1]
        ?.toLowerCase()
        .match(/[\w-]+/g);
      if (languages) open = { languages, start: index, inside: end, depth: 1 };
    }
  }
}
