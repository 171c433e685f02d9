import { lowered, raised } from "../scripts.ts";

const FORMULA = /\\\((.{1,500}?)\\\)|\\\[(.{1,500}?)\\\]|\$\$(.{1,500}?)\$\$/gs;
const GREEK =
  "alpha beta gamma delta epsilon zeta eta theta iota kappa lambda mu nu xi omicron pi rho varsigma sigma tau upsilon phi chi psi omega";
const SIGNS =
  "times× cdot· div÷ pm± le≤ leq≤ ge≥ geq≥ lt< gt> ne≠ neq≠ approx≈ equiv≡ infty∞ to→ rightarrow→ Rightarrow⇒ " +
  "Leftrightarrow⇔ in∈ notin∉ subset⊂ cup∪ cap∩ emptyset∅ forall∀ exists∃ sum∑ int∫ circ∘ ldots… dots… varepsilonε varphiφ";
const SYMBOLS = new Map<string, string>([
  ...GREEK.split(" ").flatMap((name, at): [string, string][] => [
    [name, String.fromCharCode(0x3b1 + at)],
    [name.replace(/^./, (initial) => initial.toUpperCase()), String.fromCharCode(0x391 + at)],
  ]),
  ...SIGNS.split(" ").map((entry): [string, string] => [entry.slice(0, -1), entry.slice(-1)]),
  ..."sin cos tan log ln exp lim min max".split(" ").map((name): [string, string] => [name, name]),
  ..."left right displaystyle".split(" ").map((name): [string, string] => [name, ""]),
]);
/** Deeper formulas are left as they are written. */
const MOST_NESTING = 5;
/** Far past what a dialog takes. Each formula that is left open costs a search for its end. */
const LONGEST_TEXT = 20_000;

/** Spells school formulas in Unicode: `\(\frac{x^2}{2}\)` gives x²/2. One that needs more stays in TeX, whole. */
export function withoutTex(text: string): string {
  if (text.length > LONGEST_TEXT) return text;
  return text.replace(FORMULA, (written, inline, display, dollars) => {
    let formula: string = (inline ?? display ?? dollars)
      .replace(/\^\{?\\circ\b\}?/g, "°")
      .replace(/\\([a-z]+)/gi, (command: string, name: string) => SYMBOLS.get(name) ?? command)
      .replace(/\\[,;: ]/g, " ")
      .replace(/\\%|\{,\}/g, (sign: string) => sign.charAt(1))
      .replace(/([_^])([\p{L}\d+-])/gu, "$1{$2}");
    for (let depth = 0; depth < MOST_NESTING; depth++) formula = withoutInnermostGroups(formula);
    return /[\\{}]/.test(formula) ? written : formula.trim();
  });
}

function withoutInnermostGroups(formula: string): string {
  const bracketed = (part: string): string => (/^(?:[\d.,]+|\p{L})\p{No}*$/u.test(part) ? part : `(${part})`);
  return formula
    .replace(/\\(?:text|mathrm|mathbf|mathit) ?\{([^{}]*)\}/g, "$1")
    .replace(/([_^])\{([^{}]*)\}/g, (_, sign, script) => (sign === "^" ? raised(script) : lowered(script)))
    .replace(/\\sqrt ?\{([^{}]*)\}/g, (_, radicand) => `√${bracketed(radicand)}`)
    .replace(/\\[dt]?frac ?\{([^{}]*)\}\{([^{}]*)\}/g, (whole, above, below, at: number, all: string) => {
      const fraction = `${bracketed(above)}/${bracketed(below)}`;
      // 1/2x and 31/2 would say something else.
      const neighbours = all.charAt(at - 1) + all.charAt(at + whole.length);
      return /[\p{L}\p{N}(\\^/÷]/u.test(neighbours) ? `(${fraction})` : fraction;
    });
}
