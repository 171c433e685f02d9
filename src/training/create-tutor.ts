import { z } from "zod";
import { buildCourse } from "../course/source/build.ts";
import { faultOf } from "../course/source/items.ts";
import type { CourseEntry } from "../course/source/schema.ts";
import { courseSchema } from "../course/source/schema.ts";
import { languageOf } from "../languages/index.ts";
import { lexiconOf } from "../languages/lexicons.ts";
import { BUILT_IN_POLICIES, policiesWith, policyNamed } from "../policy/built-in.ts";
import { DEFAULT_POLICY } from "../policy/default/policy.ts";
import type { Policy } from "../policy/policy.ts";
import { startingPolicy } from "../policy/stored.ts";
import { Refusal } from "../support/refusal.ts";
import { validated } from "../support/validated.ts";
import { newClassroom } from "./input.ts";
import type { Tutor } from "./memory-tutor.ts";
import { MemoryTutor } from "./memory-tutor.ts";

export interface TutorOptions {
  /** As in a YAML course: `{ term, meaning }`, with `topic`, `level`, `object` and the rest if wanted. */
  readonly items: readonly CourseEntry[];
  /** The language taught, as a BCP 47 tag. It decides how terms are read and answers marked. */
  readonly language?: string;
  /** The language of the tutor's own phrases. Default "en". */
  readonly phrases?: "en" | "fr";
  /** The same seed and events repeat a run. Default 0. */
  readonly seed?: number;
  /** A built-in policy's name, or your own. */
  readonly policy?: string | Policy;
}

const optionsSchema = z.strictObject({
  items: courseSchema.shape.items,
  language: z
    .string()
    .regex(/^[a-z]{2,3}(?:-\w+)*$/i, "give a tag such as fr, es or pt-BR")
    .default("und"),
  phrases: z.enum(["en", "fr"]).default("en"),
  seed: z.int().default(0),
  policy: z.unknown().default(DEFAULT_POLICY.name),
});

/**
 * The whole tutor in memory, for a game that has no server and for experiments with their own clock.
 *
 * @example
 * const tutor = createTutor({ items: [{ term: "une lampe", meaning: "lamp" }], language: "fr", seed: 1 });
 * tutor.send({ id: "e1", type: "touch", learner: "one", object: "lamp" }, Date.now());
 */
export function createTutor(options: TutorOptions): Tutor {
  const { items, language, phrases, seed, policy } = validated(optionsSchema, options, "bad_options", ["options"]);
  const faults = items.flatMap((entry, index) => (faultOf(entry) ? `options.items.${index}: ${faultOf(entry)}` : []));
  if (faults.length > 0) throw new Refusal("bad_options", faults[0]!);
  const draft = { format: "", items: items.map((entry, line) => ({ ...entry, line })), problems: [] };
  const settings = { title: "", language: Intl.getCanonicalLocales(language)[0]!, phrases };
  const { course, problems } = buildCourse(draft, settings, lexiconOf(languageOf(language)));
  if (problems[0]) throw new Refusal("bad_options", `options.items.${problems[0].line}: ${problems[0].message}`);
  const policies = typeof policy === "string" ? BUILT_IN_POLICIES : policiesWith(policy);
  const { name } = typeof policy === "string" ? policyNamed(policies, policy) : (policy as Policy);
  return new MemoryTutor(newClassroom(course, startingPolicy(name), seed, policies), policies);
}
