import type { JSX } from "preact";
import { useState } from "preact/hooks";
import { PROTOCOL_LIMITS } from "../../src/protocol/limits.ts";
import { Dialog } from "../shared/dialog.tsx";
import { submitted } from "../shared/form.ts";
import { owner } from "./memory.ts";
import type { SeenHouse } from "./pass.ts";
import type { Errand, TutorConnection } from "./tutor.ts";
import type { Voice } from "./voice.ts";
import type { Words } from "./words.ts";

interface MenuProps {
  readonly tutor: TutorConnection;
  readonly voice: Voice;
  readonly words: Words;
  readonly house: SeenHouse;
  readonly onLeave: () => void;
  readonly onClose: () => void;
}

export function Menu({ tutor, voice, words, house, onLeave, onClose }: MenuProps): JSX.Element {
  const [isErasing, setErasing] = useState(false);
  function begin(errand: Errand): void {
    onClose();
    tutor.begin(errand);
  }
  function rename({ name = "" }: Record<string, string>): void {
    if (name.trim()) tutor.rename(name.trim());
    onClose();
  }
  function handOver(): void {
    owner.set(undefined);
    onLeave();
  }
  return (
    <Dialog title={words.menu} closeLabel={words.close} onClose={onClose}>
      <form class="naming" onSubmit={submitted(rename)}>
        <label>
          {words.yourName}
          <input
            name="name"
            defaultValue={house.name ?? ""}
            readOnly={house.named}
            maxLength={PROTOCOL_LIMITS.nameCharacters}
            placeholder={words.nameHint}
          />
        </label>
        {!house.named && <button type="submit">{words.save}</button>}
      </form>
      {house.code && (
        <div class="notice">
          <PersonalCode code={house.code} words={words} />
        </div>
      )}
      {house.results.length > 0 && <h3>{words.results}</h3>}
      {house.results.map(({ test, time, text }, place) => (
        <details key={test} open={place === 0}>
          <summary>{new Date(time).toLocaleString(house.phrases, { dateStyle: "long", timeStyle: "short" })}</summary>
          <p class="lines">{text}</p>
        </details>
      ))}
      <label class="inline">
        <input type="checkbox" checked={voice.isOn} onChange={(event) => voice.turn(event.currentTarget.checked)} />
        {words.sound}
      </label>
      {!voice.canSpeak && <p class="muted">{words.noVoice}</p>}
      <div class="row">
        <button type="button" onClick={onLeave}>
          {words.leave}
        </button>
        <button type="button" onClick={handOver}>
          {words.someoneElse}
        </button>
        <button type="button" aria-expanded={isErasing} onClick={() => setErasing(!isErasing)}>
          {words.erase}
        </button>
      </div>
      {isErasing && (
        <div class="notice warn stack">
          <p>{words.eraseWarning}</p>
          <button
            type="button"
            class="danger"
            onClick={() => begin({ title: words.eraseConfirm, act: { type: "erase" } })}
          >
            {words.eraseConfirm}
          </button>
        </div>
      )}
    </Dialog>
  );
}

export function PersonalCode({ code, words }: { code: string | undefined; words: Words }): JSX.Element {
  return (
    <p>
      {words.personalCode}
      <b class="personal-code">{code}</b>
      {words.codeHint}
    </p>
  );
}
