import { activityPriors, type Bandit } from "../../policy/bandit/bandit.ts";
import { highestScoring } from "../../policy/bandit/sets.ts";
import { type Random, randomIndex } from "../../support/random.ts";
import { type Case, fitLogistic } from "../../support/regression.ts";

export function randomBandit(activities: number, random: Random): Bandit {
  return {
    choose(count = 1): number[] {
      const chosen: number[] = [];
      while (chosen.length < count) {
        const activity = randomIndex(random, activities);
        if (!chosen.includes(activity)) chosen.push(activity);
      }
      return chosen;
    },
    observe(): void {},
  };
}

/** The paper's Epsilon: choose at random for `exploration` students, fit the model once, then keep its best set. */
export function epsilonBandit(activities: number, exploration: number, random: Random): Bandit {
  const explorer = randomBandit(activities, random);
  const cases: Case[] = [];
  let ranking: number[] | undefined;
  return {
    choose: (count = 1) => ranking?.slice(0, count) ?? explorer.choose(count),
    observe(chosen, passed): void {
      if (ranking) return;
      cases.push({ indexes: [...chosen, activities], success: passed });
      if (cases.length < exploration) return;
      const effects = fitLogistic(cases, activityPriors(activities, "paper"));
      ranking = highestScoring([...Array(activities).keys()], activities, (activity) => effects[activity]!);
    },
  };
}
