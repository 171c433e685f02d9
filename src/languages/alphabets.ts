/** The letters that a language has beyond a to z or, in Cyrillic, beyond those that all have. */
const LETTERS: Readonly<Record<string, string>> = {
  az: "çəğıöşü",
  be: "ёійўыьэюя",
  bg: "ийщъьюяѝ",
  ca: "àçèéíïòóúü",
  cs: "áčďéěíňóřšťúůýž",
  da: "æøåé",
  de: "äöüß",
  en: "",
  eo: "ĉĝĥĵŝŭ",
  es: "áéíñóúü",
  et: "äõöüšž",
  fi: "äöåšž",
  fr: "àâæçéèêëîïôœùûüÿ",
  hr: "čćđšž",
  hu: "áéíóöőúüű",
  is: "áðéíóúýþæö",
  it: "àèéìòóù",
  lt: "ąčęėįšųūž",
  lv: "āčēģīķļņšūž",
  nl: "áéèëíïóöúü",
  no: "æøåéòô",
  pl: "ąćęłńóśźż",
  pt: "áàâãçéêíóôõúü",
  ro: "ăâîșțşţ",
  ru: "ёийщъыьэюя",
  sk: "áäčďéíĺľňóôŕšťúýž",
  sl: "čšžćđ",
  sq: "çë",
  sr: "иђјљњћџčćđšž",
  sv: "åäöé",
  tr: "çğıöşüâîû",
  uk: "ґєиіїйщьюя",
};
const SHARED_CYRILLIC = "абвгдежзклмнопрстуфхцчш";

export const WRITTEN_LANGUAGES: readonly string[] = Object.keys(LETTERS);

/** The letters of `text` that the language does not have. Undefined where its alphabet is not known. */
export function foreignLetters(text: string, tag: string): string[] | undefined {
  const own = Object.hasOwn(LETTERS, tag) ? LETTERS[tag] : undefined;
  if (own === undefined) return undefined;
  const letters = /\p{sc=Cyrillic}/u.test(own) ? own + SHARED_CYRILLIC : own;
  return (
    text
      .replaceAll("İ", "i")
      .toLowerCase()
      .match(/(?![a-zºª])\p{L}/gu) ?? []
  ).filter((letter) => !letters.includes(letter));
}
