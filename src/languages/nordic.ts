import type { Inflections } from "./language.ts";

/** A verb's tenses up to its supine ("gå, går, gick, gått"), or a noun's forms ("en bil, bilen, bilar"). */
export function readNordicForms(headword: string, rest: readonly string[]): Inflections | undefined {
  const word = headword.slice(headword.lastIndexOf(" ") + 1);
  const [first = "", last = ""] = [rest[0], rest.at(-1)];
  const isVerb = rest.length > 1 && /(?:[rs]|e)$/.test(first) && /ts?\)?$/.test(last) && last.includes(word.charAt(0));
  const isDeclined = /^(?:e?n|e?t|a)$/.test(first.replace(word, "").replace(word.slice(0, -1), "")) && first !== word;
  return isVerb || isDeclined ? { others: rest } : undefined;
}
