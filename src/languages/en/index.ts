import { toCardinal } from "n2words/en-GB";
import { anyOf } from "../../support/text.ts";
import type { Additions, Inflections } from "../language.ts";

export const ENGLISH: Additions = {
  signs: /^(?:\(to\)|to|the|an) [a-z]|\b(?:you|is|of|sb|sth)\b|\B(?:ing|ght|ness|ly)\b/i,
  spellNumber: toCardinal,
  // Its articles tell nothing of a noun, so they are not part of the answer.
  particles: ["to", "the", "a", "an"],
  withEnding: (word: string, ending: string) =>
    /^-?(?:e?s|e?d|ing|ly)$/.test(ending) ? word + ending.replace("-", "") : undefined,
  readInflections,
  smallWords: [
    "a|an|the",
    "i|you|he|she|it|we|they",
    "my|your|his|her|its|our|their",
    "me|him|her|us|them",
    "at|by|for|from|in|into|of|off|on|out|to|up|down|with|without|about|after|away|back|over|through",
    "am|is|are|be|do|go|no|so|if|or|as|hi|ok",
  ],
  lightVerbs: anyOf("make|do|take|have|get|go|be|give|put"),
  interjections: anyOf("yes|no|thanks|hello|hi|sorry|oh|well|please"),
  placeholders: "sb|sth|smb|smth|sthg|s\\.o|s\\.th|somebody|someone|something",
};

/** "mice" after "mouse", "went, gone" after "go", and "better, best" after "good". */
function readInflections(headword: string, rest: readonly string[]): Inflections | undefined {
  const firstWord = (text: string): string => text.toLowerCase().replace(/^\(?to\)? |[ /].*/g, "");
  const [base = "", second = "", third = ""] = [headword, ...rest].map(firstWord);
  if (
    rest.length === 1 &&
    base[0] === second[0] &&
    /(?:children|[lm]ice|men|feet|teeth|geese|people|[aeil]ves)$/.test(second)
  )
    return { plural: rest[0] };
  const consonantsOf = (word: string): string => word.replace(/[aeiou]/g, "");
  const isOneVerb = base[0] === third[0] && (base[0] === second[0] || /^(?:went|was|ate)$/.test(second));
  const isParticiple = consonantsOf(second) === consonantsOf(third) || /(?:en|[wr]n|ain|one)$/.test(third);
  const isCompared = /(?:er|worse|more|less)$/.test(second) && third.endsWith("st");
  return rest.length === 2 && ((isOneVerb && isParticiple) || isCompared) ? { others: rest } : undefined;
}
