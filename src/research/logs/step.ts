/** One lesson or one answer in another tutor's log. Learners, items and skills are numbered from 0. */
export interface LoggedStep {
  readonly learner: number;
  readonly item: number;
  /** One item can count for different skills in different rows. With none named, it is a skill of its own. */
  readonly skill: number;
  /** In milliseconds. */
  readonly time: number;
  /** Absent for a lesson. */
  readonly correct?: boolean;
  /** The lesson's activity or the quiz's exercise. */
  readonly kind: string;
  readonly choices: number;
  readonly echo: boolean;
  readonly explained: boolean;
  /** The chance that the tutor had of teaching or quizzing here; 0 where the log does not say. */
  readonly probability: number;
  readonly activityProbability: number;
}

/** One choice in a bandit's log. */
export interface LoggedChoice {
  readonly action: string;
  /** What else is known to affect the reward, such as the position on a page. */
  readonly context: string;
  readonly reward: number;
  /** The probability that the logging policy had of this action; 0 where the log does not say. */
  readonly propensity: number;
}
