const PLAIN = "0123456789+-−=()";
const SUPERSCRIPTS = new Map([...`${PLAIN}n`].map((character, at) => [character, "⁰¹²³⁴⁵⁶⁷⁸⁹⁺⁻⁻⁼⁽⁾ⁿ"[at]]));
const SUBSCRIPTS = new Map([...`${PLAIN}n`].map((character, at) => [character, "₀₁₂₃₄₅₆₇₈₉₊₋₋₌₍₎ₙ"[at]]));

/** As in 1er, XIXe, 2nd, 3o and Mme, which everybody types on the line. */
const ABBREVIATION_ENDING = /^(?:e|è|er|[eè]?re|i?[eè]me|n?de?|st|rd|th|o|a|r|me|lle|gr|te)s?$/;

/** A superscript in plain text: 10², or e^(2x) where Unicode has no such characters. `before` is what it follows. */
export function raised(text: string, before = ""): string {
  if (ABBREVIATION_ENDING.test(text.trim()) && /(?:[\d\p{Lu}]|\bn)$/u.test(before.slice(-2))) return text;
  return shifted(text, SUPERSCRIPTS, "^");
}

/** A subscript in plain text: H₂O, or v_(max). */
export function lowered(text: string): string {
  return shifted(text, SUBSCRIPTS, "_");
}

function shifted(text: string, forms: ReadonlyMap<string, string | undefined>, sign: string): string {
  return text.replace(/\S(?:.*\S)?/s, (script) => {
    const characters = [...script];
    if (characters.every((character) => forms.has(character)))
      return characters.map((character) => forms.get(character)).join("");
    // Signs such as ° and ®, and a footnote's [1], say what they are on the line too.
    if (!/[\p{Lu}\p{Ll}\d]/u.test(script) || /^\[.*\]$/.test(script)) return script;
    return characters.length === 1 ? sign + script : `${sign}(${script})`;
  });
}
