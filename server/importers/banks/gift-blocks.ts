/** One question or category of a GIFT file. Its escapes are hidden, so that what looks like a control character is one. */
export interface GiftBlock {
  readonly line: number;
  readonly text: string;
}

const ESCAPABLE = "\\:#={}~n";
/** Unicode sets these code points aside for a program's own use, so no text holds them. */
const FIRST_STAND_IN = 0xfdd0;

function hideEscapes(text: string): string {
  return text.replace(/\\([\\:#={}~n])/g, (_, character: string) =>
    String.fromCharCode(FIRST_STAND_IN + ESCAPABLE.indexOf(character)),
  );
}

export function restoreEscapes(text: string): string {
  return text.replace(/[\ufdd0-\ufdd7]/g, (standIn) =>
    ESCAPABLE[standIn.charCodeAt(0) - FIRST_STAND_IN]!.replace("n", "\n"),
  );
}

/** Blank lines part questions. People also leave them out between questions, and put them in between answers. */
export function splitBlocks(text: string): GiftBlock[] {
  const blocks: { line: number; text: string }[] = [];
  let state: "between" | "question" | "answers" | "answered" = "between";
  let afterBlank = false;
  for (const [index, written] of hideEscapes(text).split("\n").entries()) {
    const line = written.trim();
    if (line.startsWith("//")) continue;
    if (line === "") {
      afterBlank = true;
      continue;
    }
    const isCategory = /^\$CATEGORY:/i.test(line);
    const continuesAnswers = state === "answers" && /^[=~#}]/.test(line);
    const opensAnswers = state === "question" && line.startsWith("{");
    const startsAnother = state === "answered" && /^::|^[^{]+\{/.test(line);
    if (state === "between" || isCategory || startsAnother || (afterBlank && !continuesAnswers && !opensAnswers)) {
      blocks.push({ line: index + 1, text: line });
      state = "question";
    } else blocks.at(-1)!.text += `\n${line}`;
    const [opened, closed] = [line.lastIndexOf("{"), line.lastIndexOf("}")];
    if (isCategory) state = "between";
    else if (opened !== closed) state = opened > closed ? "answers" : "answered";
    afterBlank = false;
  }
  return blocks;
}
