import { fold } from "../../support/text.ts";
import type { Additions, Misspelling } from "../language.ts";

export const VIETNAMESE: Additions = {
  signs: /[ơưạ-ỹ]/iu,
  // "hòa" and "hoà" are one word, in the old style and the new.
  fold: (text: string) =>
    fold(text)
      .normalize("NFD")
      .replace(/([ou])([\u0300\u0301\u0303\u0309\u0323])([aey])(?![\p{L}\p{M}])/gu, "$1$3$2")
      .normalize("NFC"),
  // A word typed with no marks at all is a slip. With other marks it is another word.
  makesAnotherWord: ({ typed }: Misspelling) => /[^a-z]/.test(typed),
};
