import { fold, withoutAccents, withoutBrackets } from "../../../src/support/text.ts";
import type { Role } from "../column-roles.ts";
import { isKnownTag, languageNamed } from "../languages.ts";

/** What teachers call each column, in their own languages. Accents and a plural s do not count. */
const NAMES: Readonly<Record<Role, string>> = {
  term: "term|terme|word|mot|expression|vocabulary|vocabulaire|vocab|front|recto|kanji|hanzi|simplified|traditional|character|target|target language|foreign|langue cible|headword|lemma|base|base form|base verbale|infinitive|infinitif|nom|noun|verbe|verb|adjectif|adjective|phrase|wort|worter|vokabel|vokabeln|stichwort|begriff|ausdruck|grundform|infinitiv|vorderseite|fremdsprache|palabra|termino|vocabulario|infinitivo|verbo|parola|termine|vocabolo|palavra|termo|woord|ord|sana|słowo|słówko|wyraz|slovo|slovíčko|szó|cuvânt|kelime|sözcük|kata|từ|từ vựng|слово|слова|термин|λέξη|كلمة|الكلمة|מילה|शब्द|คำศัพท์|単語|英単語|語彙|言葉|漢字|表記|词|詞|单词|單字|單詞|词语|词汇|生词|汉字|단어|어휘",
  meaning:
    "meaning|sen|signification|definition|translation|traduction|back|verso|glos|equivalent|native|bedeutung|ubersetzung|uebersetzung|ruckseite|traduccion|significado|definicion|traduzione|significato|traducao|vertaling|betekenis|oversattning|oversaettelse|oversettelse|betydelse|käännös|merkitys|tłumaczenie|znaczenie|překlad|preklad|význam|jelentés|fordítás|traducere|anlam|anlamı|çeviri|arti|nghĩa|перевод|значение|переклад|μετάφραση|σημασία|معنى|المعنى|ترجمة|الترجمة|תרגום|פירוש|अर्थ|ความหมาย|意味|和訳|訳|英訳|日本語訳|意思|释义|釋義|词义|翻译|翻譯|含义|解释|뜻|의미|번역",
  question: "question|prompt|pregunta|frage|domanda|pergunta|vraag|pytanie|soru|вопрос|問題|问题",
  answer:
    "answer|reponse|solution|correct answer|bonne reponse|reponse correcte|correct|right answer|correct option|respuesta|antwort|risposta|resposta|antwoord|odpowiedź|cevap|ответ|答え|答案",
  choice:
    "choice|choix|option|proposition|distractor|distracteur|wrong|incorrect|wrong answer|incorrect answer|mauvaise reponse|a|b|c|d|e|f",
  object: "object|objet|object name|nom de l'objet|prim",
  topic:
    "topic|theme|sujet|category|categorie|room|piece|unit|unite|chapter|chapitre|lesson|lecon|section|deck|group|groupe|tema|thema|lektion|kapitel|kategorie|categoria|unidad|leccion|capitulo|lezione|hoofdstuk|lekcja|konu|тема|урок|課|课",
  level: "level|niveau|difficulty|difficulte|cefr|cecr|cecrl|nivel|livello|stufe|poziom|seviye|уровень",
  example:
    "example|exemple|ex|sentence|example sentence|phrase d'exemple|phrase exemple|context|contexte|ejemplo|beispiel|beispielsatz|esempio|exemplo|voorbeeld|przykład|příklad|örnek|пример|例文|例句|예문",
  gender: "gender|genre|genero|genu|g|geschlecht|genere|geslacht|rodzaj|rod|род|γένος",
  article: "article|artikel|articulo|determinant|articolo|artigo|lidwoord|άρθρο",
  plural:
    "plural|pluriel|plur|plural form|mehrzahl|plurale|meervoud|flertal|liczba mnoga|çoğul|множественное число|جمع|الجمع|רבים",
  inflections:
    "inflection|form|principal part|conjugation|past|past simple|simple past|past tense|past participle|participle|preterite|preterit|passe|participe|participe passe|stammformen|formen|prateritum|perfekt|partizip|partizip ii|genitive|genitiv|genitif|genitief",
  reading:
    "reading|lecture|kana|furigana|hiragana|pinyin|romaji|lesung|lectura|чтение|読み|読み方|よみ|ふりがな|かな|读音|讀音|拼音",
  note: "note|hint|indice|astuce|mnemonic|remarque|comment|commentaire|tip|notiz|hinweis|anmerkung|nota",
  link: "link|lien|url",
  sound: "sound|son|audio|ton|sonido",
  picture: "picture|image|photo|img|illustration|bild|imagen|immagine|imagem",
};

const keyOf = (text: string): string => withoutAccents(fold(text.replace(/(?<=\p{Ll})(?=\p{Lu})|[_*#()/]/gu, " ")));

const ROLE_BY_NAME = new Map(
  Object.entries(NAMES).flatMap(([role, names]) =>
    names.split("|").map((name) => [keyOf(name), role as Role] as const),
  ),
);

export interface HeaderColumn {
  readonly name: string;
  readonly role?: Role;
  readonly language?: string;
}

const roleNamed = (name: string): Role | undefined =>
  ROLE_BY_NAME.get(name) ?? ROLE_BY_NAME.get(name.replace(/s$/, ""));

/** Reads "Terme", "English", "mot (français)" or "french_word". */
export function readColumnName(name: string): HeaderColumn {
  const key = name.length > 60 ? "" : keyOf(name);
  const numbered = /^(.+?) ?(?:\d|(?<= )[a-f])$/.exec(key)?.[1] ?? "";
  const role = roleNamed(key) ?? (/^(?:choice|answer)$/.test(roleNamed(numbered) ?? "") ? "choice" : undefined);
  if (role || !key) return { name, role };
  const all = key.split(" ");
  const whole = all.length > 1 ? languageNamed(key) : undefined;
  if (whole) return { name, language: whole };
  const words = all.filter((word, index) => !/^(?:in|en|the|auf|em|на)$/.test(word) || index === all.length - 1);
  const languageOf = (word: string): string | undefined =>
    isKnownTag(word) && word === words.at(-1)
      ? word
      : word.length > 2 || /\p{Lo}/u.test(word)
        ? languageNamed(word)
        : undefined;
  const language = words.map(languageOf).find(Boolean);
  const rest = words.filter((word) => !languageOf(word)).join(" ");
  const named = roleNamed(rest) ?? roleNamed(keyOf(withoutBrackets(name)));
  return rest === "" || named ? { name, role: named, language } : { name };
}

/** "Word or phrase" is the term, and "vocabTranslation" the meaning, unless another column is plainly that. */
export function readColumnNames(names: readonly string[]): HeaderColumn[] {
  const columns = names.map(readColumnName);
  const sides = columns.filter(({ role, language }) => language || role === "term" || role === "meaning");
  return columns.map((column) => {
    // Beside two sides, "pl" is not Polish.
    if (/^\s*pl\.?\s*$/i.test(column.name) && sides.length > 2) return { name: column.name, role: "plural" };
    const words = column.name.length > 60 ? [] : keyOf(column.name).split(" ");
    const roles = [words.at(-1), words[0]].map((word) => roleNamed(word ?? ""));
    const role = roles[0] === "meaning" && !/ /.test(column.name.trim()) ? roles[0] : roles[1];
    const isFree = (role === "term" || role === "meaning") && columns.every((other) => other.role !== role);
    return isFree && !column.role && !column.language && words.length < 5 ? { ...column, role } : column;
  });
}
