/** The fixed texts before, between and after a pattern's wildcards. A pattern without any gives one. */
export function piecesOf(pattern: string): string[] {
  return pattern.split(/(?<!\\)\*+/).map((piece) => piece.replaceAll("\\*", "*"));
}

export function hasWildcard(pattern: string): boolean {
  return piecesOf(pattern).length > 1;
}

export function matchesAnything(pattern: string): boolean {
  return /^\*+$/.test(pattern);
}

/** For a learner: "colo*r" gives "colo…r", which itself fits the pattern. */
export function spelledOut(pattern: string): string {
  return piecesOf(pattern).join("…");
}

/** One pass from the left: the earliest place for a piece leaves the most room for the rest, so nothing is retried. */
export function fitsPattern(text: string, pattern: string): boolean {
  const [first = "", ...inner] = piecesOf(pattern);
  const last = inner.pop();
  if (last === undefined) return text === first;
  if (!text.startsWith(first)) return false;
  let end = first.length;
  for (const piece of inner) {
    const start = text.indexOf(piece, end);
    if (start < 0) return false;
    end = start + piece.length;
  }
  return end <= text.length - last.length && text.endsWith(last);
}
