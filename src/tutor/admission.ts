import { LOCALES } from "../locales/index.ts";
import type { Command } from "../protocol/commands.ts";
import type { AnonymousEvent } from "./input.ts";
import type { Classroom, Learner } from "./state.ts";

// These replies go to someone who may not be recorded, so they come from no step and are never logged.

export function lacksConsent({ settings }: Classroom, learner: Learner | undefined, { type }: AnonymousEvent): boolean {
  if (!settings.consentRequired || learner?.consented || type === "consent") return false;
  // Whoever was recorded before consent became a condition can still ask to be erased.
  return !(learner && type === "erase");
}

export function askForConsent({ course }: Classroom): Command[] {
  const phrases = LOCALES[course.course.phrases].game;
  return [
    { id: "privacy", type: "say", text: phrases.privacy },
    { id: "consent", type: "done", text: phrases.consentNeeded, needs: "consent" },
  ];
}

export function askForCode({ course }: Classroom): Command[] {
  return [{ id: "code", type: "done", text: LOCALES[course.course.phrases].game.codeNeeded, needs: "code" }];
}
