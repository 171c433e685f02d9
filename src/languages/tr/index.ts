import { toCardinal } from "n2words/tr-TR";
import { anyOf } from "../../support/text.ts";
import type { Additions } from "../language.ts";

/** Its two kinds of i need nothing here: `Intl` pairs each with its capital. */
export const TURKISH: Additions = {
  signs: /[ıİğ]|m[ae]k$/u,
  spellNumber: toCardinal,
  smallWords: ["ben|sen|o|biz|siz", "bu|şu|ve|ne|de|da|ev|su"],
  infinitive: /m[ae]k$/,
  interjections: anyOf("evet|hayır|merhaba|teşekkürler"),
};
