import type { Additions } from "../language.ts";

export const ARABIC: Additions = {
  signs: /ة|^ال/u,
  // "ج" stands before a plural.
  spellOut: (term: string) =>
    term.replace(/[،, ]*\(ج\.?\) ?|[،, ]+ج[.:]? (?=\p{L})/u, ", pl. ").replace(/\(ج[.:]? /u, "(pl. "),
};
