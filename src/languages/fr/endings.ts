/** Each ending that dictionaries abbreviate, and what it replaces at the end of the word before it. */
const REPLACED: Readonly<Record<string, RegExp>> = {
  e: /$/,
  s: /$/,
  x: /$/,
  es: /$/,
  ne: /(?<=n)$/,
  le: /(?<=l)$/,
  te: /(?<=t)$/,
  he: /(?<=c)$/,
  ue: /(?<=g)$/,
  sse: /(?<=e)$|s$|x$/,
  se: /(?<=eu|ou)[xr]$|(?<=s)$/,
  ce: /x$/,
  ve: /f$/,
  ive: /if$/,
  euse: /eu[xr]$/,
  rice: /eur$/,
  trice: /teur$/,
  ère: /er$/,
  ière: /ier$/,
  ète: /et$/,
  ette: /et$/,
  elle: /(?:el|eau)$/,
  lle: /l$/,
  nne: /n$/,
  enne: /en$/,
  ienne: /ien$/,
  onne: /on$/,
  che: /c$/,
  que: /c$/,
  ale: /al$/,
  aux: /ai?l$/,
};

/** "heureux" and "-euse" give "heureuse". Undefined when `ending` is no ending of that word. */
export function withEnding(word: string, ending: string): string | undefined {
  const letters = ending.replace(/^-/, "");
  const replaced = Object.hasOwn(REPLACED, letters) ? REPLACED[letters] : undefined;
  if (!replaced?.test(word) || !/\p{L}$/u.test(word)) return undefined;
  // "premier(e)" and "cher(e)" take a grave accent.
  return letters === "e" && /(?:i|ch|g)er$/.test(word) ? `${word.slice(0, -2)}ère` : word.replace(replaced, letters);
}
