import type { StoredPolicy } from "../../policy/stored.ts";
import { startingPolicy } from "../../policy/stored.ts";
import { type Interval, interval, mean, ratioInterval } from "../../support/statistics.ts";
import { DAY_MS, LARGEST_LOG_ODDS } from "../../support/tuning.ts";
import { SimulatedClass } from "./simulated-class.ts";
import { createWorlds, FAMILIES, type Family, Pupil, type World } from "./world.ts";

export interface TermSetup {
  readonly worlds: number;
  readonly seed: number;
}

export interface TermResult extends TermSetup {
  readonly tutors: readonly {
    readonly name: string;
    /** Items gained since the start of term, at the end of each week. */
    readonly weeks: readonly Interval[];
    /** The reviewing tutor's figure over this one's. */
    readonly afterTerm: Interval;
    readonly afterHoliday: Interval;
  }[];
}

const TERM: Family = { ...FAMILIES[0]!, name: "Term", steps: 60, known: -2, halfLifeDays: 14 };
const VISITS = 12;
/** The rest are a holiday. */
const WEEKS = 16;
const CLASS_SIZE = 12;

interface TermTutor {
  readonly name: string;
  readonly amend: (policy: StoredPolicy) => StoredPolicy;
}

const NEVER = -LARGEST_LOG_ODDS;
const TUTORS: readonly TermTutor[] = [
  { name: "Reviewing", amend: (policy) => policy },
  // It still sees items fade with the steps in between, and so goes back to old ones.
  { name: "Ignoring the clock", amend: (policy) => ({ ...policy, rates: { ...policy.rates, fadePerDay: NEVER } }) },
  {
    name: "Not reviewing",
    amend: (policy) => ({ ...policy, rates: { ...policy.rates, fadePerDay: NEVER, fadePerStep: NEVER } }),
  },
];

export function runTermExperiment(setup: TermSetup, afterWorld: () => void): TermResult {
  const runs = createWorlds(TERM, setup.seed, setup.worlds).map((world) => {
    const run = TUTORS.map((tutor) => runTerm(world, tutor));
    afterWorld();
    return run;
  });
  const scores = (tutor: number, week: number): number[] => runs.map((run) => run[tutor]![week]!);
  const tutors = TUTORS.map(({ name }, tutor) => ({
    name,
    weeks: Array.from({ length: WEEKS }, (_, week) => interval(scores(tutor, week))),
    afterTerm: ratioInterval(scores(0, VISITS - 1), scores(tutor, VISITS - 1)),
    afterHoliday: ratioInterval(scores(0, WEEKS - 1), scores(tutor, WEEKS - 1)),
  }));
  return { ...setup, tutors };
}

function runTerm(world: World, { amend }: TermTutor): number[] {
  const group = SimulatedClass.open(world, amend(startingPolicy("default")));
  group.amend = amend;
  const pupils = Array.from({ length: CLASS_SIZE }, (_, index) => new Pupil(world, index + 1));
  return Array.from({ length: WEEKS }, (_, week) => {
    if (week < VISITS) for (const [index, pupil] of pupils.entries()) group.visit(pupil, index + 1, TERM.steps);
    for (const pupil of pupils) pupil.time += 7 * DAY_MS;
    return mean(pupils.map((pupil) => pupil.learnt));
  });
}
