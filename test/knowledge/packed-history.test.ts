import fc from "fast-check";
import { expect, test } from "vitest";
import { answerContact, lessonContact } from "../../src/knowledge/history.ts";
import { packHistory, unpackHistory } from "../../src/knowledge/packed-history.ts";
import { KEPT_CONTACTS } from "../../src/support/tuning.ts";

const ACTIVITIES = Array.from({ length: 200 }, (_, index) => `activity ${index}`);

test("a history unpacks as it was packed, whatever the clock did and however much was dropped before it", () => {
  const contact = fc.record({
    gap: fc.nat(5000),
    second: fc.integer({ min: -4e9, max: 4e9 }),
    lesson: fc.option(fc.constantFrom(undefined, ACTIVITIES[0], ACTIVITIES[199]), { freq: 2 }),
    answer: fc.record({ choices: fc.nat(300), echo: fc.boolean(), correct: fc.boolean(), explained: fc.boolean() }),
  });
  const property = fc.property(fc.array(contact, { minLength: 1, maxLength: 40, size: "max" }), (contacts) => {
    let [history, step] = [[], 0];
    for (const { gap, second, lesson, answer } of contacts) {
      step += gap;
      const moment = { step, time: 1000 * second };
      const latest = lesson === null ? answerContact(history, moment, answer) : lessonContact(history, moment, lesson);
      history = [...history, latest].slice(-KEPT_CONTACTS);
      expect(unpackHistory(packHistory(history, ACTIVITIES), ACTIVITIES)).toEqual(history);
    }
  });
  fc.assert(property, { seed: 1, numRuns: 200 });
});
