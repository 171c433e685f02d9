import { toCardinal } from "n2words/ja-JP";
import { anyOf } from "../../support/text.ts";
import type { Additions } from "../language.ts";

export const JAPANESE: Additions = {
  signs: /[\p{sc=Hiragana}\p{sc=Katakana}]/u,
  // In romaji a long vowel can be written twice, and a long o as "ou".
  respell: (form: string) => {
    const doubled = (long: string): string =>
      form
        .replaceAll("ō", long)
        .normalize("NFD")
        .replace(/(.)\u0304/g, "$1$1")
        .normalize("NFC");
    return [doubled("ou"), doubled("oo")];
  },
  spellNumber: toCardinal,
  // In brackets these go with the word, and are not its reading.
  smallWords: ["な|の|に|を|が|と|で|へ|お|ご|する|します|をする|です|ございます"],
  interjections: anyOf("はい|いいえ|ええ|あの|じゃ|じゃあ|では|ああ|さあ|すみません"),
};
