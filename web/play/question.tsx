import type { JSX } from "preact";
import { useLayoutEffect, useRef } from "preact/hooks";
import { PROTOCOL_LIMITS } from "../../src/protocol/limits.ts";
import { DOUBLE_TAP_MS } from "../shared/double-taps.ts";
import { submitted } from "../shared/form.ts";
import type { Words } from "./words.ts";

/** Letters that a learner's keyboard may lack. */
const SPECIAL_LETTERS: Readonly<Record<string, string>> = {
  fr: "éèêàâçîïôùûœ",
  es: "áéíóúüñ¿¡",
  de: "äöüß",
  it: "àèéìòù",
  pt: "áâãàçéêíóôõú",
};
const NUMBERED_CHOICES = 9;

/** It outlives its question, since a key struck twice would answer the next. */
let lastPick = { key: "", time: 0 };

interface AnsweringProps {
  readonly choices: readonly string[] | undefined;
  readonly language: string;
  readonly words: Words;
  readonly onAnswer: (text: string) => void;
}

export function Answering(props: AnsweringProps): JSX.Element {
  return props.choices ? <Choices choices={props.choices} onAnswer={props.onAnswer} /> : <Typing {...props} />;
}

function Choices({ choices, onAnswer }: { choices: readonly string[]; onAnswer: (text: string) => void }): JSX.Element {
  useLayoutEffect(() => {
    const pick = ({ key, target, ctrlKey, metaKey, altKey, repeat, timeStamp }: KeyboardEvent): void => {
      const choice = choices[Number(key) - 1];
      const isForPanel = (target as Element).closest(".panel") && !(ctrlKey || metaKey || altKey || repeat);
      if (choice === undefined || !isForPanel || (key === lastPick.key && timeStamp - lastPick.time < DOUBLE_TAP_MS))
        return;
      lastPick = { key, time: timeStamp };
      onAnswer(choice);
    };
    addEventListener("keydown", pick);
    return () => removeEventListener("keydown", pick);
  });
  return (
    <div class="choices">
      {choices.map((choice, place) => (
        <button key={choice} type="button" onClick={() => onAnswer(choice)}>
          {place < NUMBERED_CHOICES && (
            <span class="key" aria-hidden="true">
              {place + 1}
            </span>
          )}
          <span dir="auto">{choice}</span>
        </button>
      ))}
    </div>
  );
}

function Typing({ language, words, onAnswer }: AnsweringProps): JSX.Element {
  const field = useRef<HTMLInputElement>(null);
  const letters = [...(SPECIAL_LETTERS[language.split("-")[0]!] ?? "")];
  function insert(letter: string): void {
    const input = field.current!;
    input.setRangeText(letter, input.selectionStart!, input.selectionEnd!, "end");
    input.focus();
  }
  return (
    <form class="typing" onSubmit={submitted(({ text }) => onAnswer(text!))}>
      <input
        ref={field}
        name="text"
        required
        data-focus
        aria-label={words.answer}
        placeholder={words.answer}
        maxLength={PROTOCOL_LIMITS.answerCharacters}
        dir="auto"
        autocomplete="off"
        autocapitalize="off"
        autocorrect="off"
        spellcheck={false}
      />
      <button type="submit" class="primary">
        {words.check}
      </button>
      <button type="button" onClick={() => onAnswer("")}>
        {words.dontKnow}
      </button>
      <div class="letters">
        {letters.map((letter) => (
          <button key={letter} type="button" class="repeats" onClick={() => insert(letter)}>
            {letter}
          </button>
        ))}
      </div>
    </form>
  );
}
