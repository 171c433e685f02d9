import { type Catalogue, ENGLISH } from "./en.ts";
import { FRENCH } from "./fr.ts";

export const LOCALES = { en: ENGLISH, fr: FRENCH } as const;

export type LessonPhrases = Catalogue["lessons"];
export type GamePhrases = Catalogue["game"];
export type WorldPhrases = Catalogue["world"];
export type Button = keyof WorldPhrases["buttons"];
