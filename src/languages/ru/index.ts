import { toCardinal } from "n2words/ru-RU";
import { anyOf, fold } from "../../support/text.ts";
import { withoutOptionalMarks } from "../default.ts";
import type { Additions } from "../language.ts";

export const RUSSIAN: Additions = {
  signs: /[ыэё]|[аеи]ть(?:ся)?$/iu,
  // Books print "е" for "ё".
  fold: (text: string) => withoutOptionalMarks(fold(text)).replace(/[ёѐ]/g, "е").replaceAll("ѝ", "и"),
  spellNumber: toCardinal,
  hasNeuter: true,
  smallWords: ["я|ты|он|она|оно|мы|вы|они", "в|во|на|с|со|к|о|об|у|из|от|до|за|по", "и|а|но|да|не|же|бы|ли"],
  infinitive: /(?:ть|ти|чь)(?:ся|сь)?$/,
  interjections: anyOf("да|нет|спасибо|привет|хорошо|извините"),
};
