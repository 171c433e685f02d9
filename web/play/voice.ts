import { useEffect, useMemo, useState } from "preact/hooks";
import type { Hearing } from "../../src/protocol/events.ts";
import { addressOf } from "../shared/request.ts";

/** What a command can have said: a recording, or else words for the browser's voice. */
export interface Sayable {
  readonly speak?: string;
  readonly audio?: string;
}

export interface Voice {
  /** Whether the browser has a voice for the language. Recordings play without one. */
  readonly canSpeak: boolean;
  readonly isOn: boolean;
  readonly hears: Hearing;
  /** The recording that this browser last failed to play. */
  readonly unplayable: string | undefined;
  turn(on: boolean): void;
  say(what: Sayable): void;
  hush(): void;
}

const MUTED = "tutorbridge.muted";
/** A little slower than speech between natives. */
const RATE = 0.9;

/** The browser's voice for a language. One on the device comes first, since others send the text away. */
function voiceFor(language: string): SpeechSynthesisVoice | undefined {
  const primary = (tag: string): string | undefined => tag.toLowerCase().split(/[-_]/)[0];
  const fitting = globalThis.speechSynthesis?.getVoices().filter(({ lang }) => primary(lang) === primary(language));
  return fitting?.find(({ localService }) => localService) ?? fitting?.[0];
}

export function useVoice(language: string): Voice {
  const [voice, setVoice] = useState(() => voiceFor(language));
  const [isMuted, setMuted] = useState(localStorage.getItem(MUTED) === "true");
  useEffect(() => {
    const find = (): void => setVoice(voiceFor(language));
    find();
    globalThis.speechSynthesis?.addEventListener("voiceschanged", find);
    return () => globalThis.speechSynthesis?.removeEventListener("voiceschanged", find);
  }, [language]);
  // Once a tap has played an element, Safari lets that element play without one.
  const player = useMemo(() => new Audio(), []);
  const [unplayable, setUnplayable] = useState<string>();
  function hush(): void {
    player.pause();
    if (voice) speechSynthesis.cancel();
  }
  function speak(text: string | undefined): void {
    if (voice && text)
      speechSynthesis.speak(Object.assign(new SpeechSynthesisUtterance(text), { voice, lang: voice.lang, rate: RATE }));
  }
  return {
    canSpeak: voice !== undefined,
    isOn: !isMuted,
    hears: !isMuted && (voice !== undefined || "recordings"),
    unplayable,
    hush,
    turn(on: boolean): void {
      localStorage.setItem(MUTED, String(!on));
      setMuted(!on);
      if (!on) hush();
    },
    say({ audio, speak: text }: Sayable): void {
      hush();
      setUnplayable(undefined);
      if (!audio) {
        speak(text);
        return;
      }
      player.src = addressOf(`/${audio}`);
      player.play().catch(({ name }: Error) => {
        // The other failures are a browser that waits for a tap, and a sound that gave way to the next.
        if (name !== "NotSupportedError") return;
        if (voice && text) speak(text);
        else setUnplayable(audio);
      });
    },
  };
}
