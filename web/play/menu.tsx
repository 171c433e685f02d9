import type { JSX } from "preact";
import { useState } from "preact/hooks";
import { PROTOCOL_LIMITS } from "../../src/protocol/limits.ts";
import { Dialog } from "../shared/dialog.tsx";
import { submitted } from "../shared/form.ts";
import { addressOf } from "../shared/request.ts";
import { forgetGuest } from "./pass.ts";
import type { Errand, TutorConnection } from "./tutor.ts";
import type { Voice } from "./voice.ts";
import type { Words } from "./words.ts";

interface MenuProps {
  readonly tutor: TutorConnection;
  readonly voice: Voice;
  readonly words: Words;
  readonly onClose: () => void;
}

export function Menu({ tutor, voice, words, onClose }: MenuProps): JSX.Element {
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
    forgetGuest();
    location.replace(addressOf("/play"));
  }
  return (
    <Dialog title={words.menu} closeLabel={words.close} onClose={onClose}>
      <form class="naming" onSubmit={submitted(rename)}>
        <label>
          {words.yourName}
          <input
            name="name"
            defaultValue={tutor.name}
            maxLength={PROTOCOL_LIMITS.nameCharacters}
            placeholder={words.nameHint}
          />
        </label>
        <button type="submit">{words.save}</button>
      </form>
      {voice.exists ? (
        <label class="inline">
          <input type="checkbox" checked={voice.isOn} onChange={(event) => voice.turn(event.currentTarget.checked)} />
          {words.sound}
        </label>
      ) : (
        <p class="muted">{words.noVoice}</p>
      )}
      <p class="muted">{words.ownLink}</p>
      <div class="row">
        <button type="button" onClick={() => begin({ title: words.leave, act: { type: "leave" } })}>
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
