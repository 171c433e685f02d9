// Every number that was chosen rather than derived, in the order of docs/tutor.md. Any of them may change between
// releases: the log holds what they led to, so no learner's record depends on them.

export const DAY_MS = 86_400_000;

// The game

/** Points for a right answer. Recall earns most, and copying a solution that is still on screen least. */
export const POINTS = { typed: 10, chosen: 5, echoed: 2 } as const;
/** The chance of being known at which a right answer that was no echo makes an item mastered. About two recalls. */
export const MASTERED_CHANCE = 0.7;
/** The share of the open items to master for the next level: below 1, so that a few hard words block nobody. */
export const SHARE_TO_OPEN_LEVEL = 0.6;
/** How long a solution is taken to stay in sight, unless another replaces it. */
export const ON_SCREEN_MS = 5 * 60_000;
/** Silence that starts a new session: longer than a break in a lesson. */
export const SESSION_GAP_MS = 30 * 60_000;
/** How late a learner may arrive and still get a message to the class: the rest of a double lesson. */
export const MESSAGE_LIFE_MS = 2 * 3_600_000;
/** Messages kept for learners who have yet to see them, and set tests remembered as sat. Both bound the state. */
export const KEPT_MESSAGES = 100;
export const REMEMBERED_TESTS = 20;
/** Items kept of a run of wrong answers, to show a teacher what someone is stuck on. */
export const KEPT_MISSES = 5;
/** Lessons and questions open at once, each at its own object: a room's worth. The oldest is closed unmarked. */
export const OPEN_VISITS = 8;
/** Questions in a test unless the teacher says otherwise: about five minutes. */
export const DEFAULT_TEST_QUESTIONS = 10;

// What a learner knows

/** Normal priors of the knowledge model's class-wide rates, as log-odds unless stated. */
export const RATE_PRIORS = {
  /** How much is known before the first contact. */
  known: { mean: -1, variance: 1 },
  /** How much of that is only partly known. */
  patchy: { mean: 0, variance: 2 },
  /** A lesson teaches an unknown item. */
  lesson: { mean: -0.7, variance: 0.7 },
  /** The logarithm of what `lesson` loses for each time that the learner has had the same activity before. */
  repeat: { mean: -3, variance: 1.5 },
  /** Added for each earlier contact: practice can build up unseen, or an item can prove stubborn. */
  momentum: { mean: 0.05, variance: 0.02 },
  /** A lesson on another item teaches this one in passing. */
  aside: { mean: -2, variance: 1 },
  /** Added to `lesson` for a quiz and its feedback. It takes good evidence to show that they teach more. */
  quiz: { mean: -1, variance: 0.15 },
  /** Learning stops at partly known. */
  gradual: { mean: 1.2, variance: 2 },
  /** Added to the odds of learning where the item is partly known. */
  headStart: { mean: 0.3, variance: 0.5 },
  /** A typed answer is right although the item is unknown. */
  guess: { mean: -2, variance: 0.5 },
  /** Added to the odds of picking the right choice blindly. */
  choice: { mean: 0, variance: 0.4 },
  slip: { mean: -2.2, variance: 0.3 },
  /** The answer is copied from a solution that is still on screen. */
  echo: { mean: 0.5, variance: 3 },
  /** Logarithms of the odds of forgetting, for each lesson or quiz in between and for each day. */
  fadePerStep: { mean: -8, variance: 2 },
  fadePerDay: { mean: -2.3, variance: 1 },
} as const;
/** Normal priors, in log-odds. Learners differ most, then items, then kinds of activity and their use on one item. */
export const ABILITY_PRIOR = { mean: 0, variance: 0.5 };
export const EASINESS_PRIOR = { mean: 0, variance: 0.4 };
export const KIND_PRIOR = { mean: 0, variance: 0.25 };
export const DEPARTURE_PRIOR = { mean: 0, variance: 0.25 };
/** Variance added to an ability at each answer. People change, so it is never settled for good. */
export const ABILITY_DRIFT = 0.0002;
/** No rate or effect is fitted or accepted beyond these log-odds, so that no answer is ever impossible. */
export const LARGEST_LOG_ODDS = 15;
/** Kinds of activity that share evidence. A course may give each activity its own id; the rest are learnt by item. */
export const MOST_KINDS = 64;
/** Contacts kept for each learner and item. Older ones say next to nothing about today. */
export const KEPT_CONTACTS = 10;
/** Earlier contacts, and repeats of one activity, past which one more is taken to change nothing. */
export const MOST_PRACTICE = 5;
export const MOST_REPEATS = 3;
/** Items remembered as taught and not yet asked: twice the lessons allowed in a row. */
export const KEPT_UNCHECKED = 6;
/** Answers on an item, and steps in all, for which one learner counts in full, so that nobody steers the class. */
export const FULL_SWAY_ANSWERS = 5;
export const FULL_SWAY_STEPS = 400;
/** The most of the gap between an online estimate and a batch fit that the fit closes, since neither is exact. */
export const CORRECTION_SHARE = 0.9;

// Teach, quiz or move on

/** The starting rule's chance of teaching an unknown item, at first and later. The first fit has to see both actions. */
export const FIRST_TEACH_CHANCE = 0.9;
export const LATER_TEACH_CHANCE = 0.45;
/** The share of choices that `one-step` and `online` leave to that rule until a fit. With none, the fit sees few quizzes. */
export const STARTING_SHARE = 0.9;
/** The share of choices on which a fitted policy tries the other action, so that the next fit can judge it. */
export const EXPLORATION = 0.01;
/** Lessons before a quiz is due, and steps on one item before the tutor moves on. Both keep a visit from dragging. */
export const MOST_LESSONS_IN_A_ROW = 3;
export const LONGEST_STAY = 4;
/** Items learnt per step, until a learner's own steps say: about what simulated learners reach. */
export const FIRST_PACE = 0.15;
/** The weight of the latest step in that pace, which makes it a mean over about fifty. */
export const PACE_RATE = 0.02;
/** A step's price, as a share of the pace. Nobody knows when a learner will stop, and later steps teach less. */
export const PATIENCE = 0.85;
/** Items gained per item faded, by a quiz. Recall makes an item last, which LSPI cannot see within a visit. */
export const REVIEW_WORTH = 2;
/** Steps on an item with no right answer before others go first, and what each later one then costs, in items. */
export const PATIENT_CONTACTS = 5;
export const STUCK_PENALTY = 0.03;
/** The chance of being known at which an item rests: knowledge tracing's usual threshold. */
export const RESTING_CHANCE = 0.95;
/** In items. One that is only presumed known still gets its quiz in the end. */
export const PROOF_WORTH = 0.02;
/** Other objects visited before a learner is sent back for a real quiz: enough for the solution to leave the screen. */
export const VISITS_BEFORE_CHECK = 2;
/** Answers on an item after which they are not sent back, or they would go round the same few objects for ever. */
export const MOST_ANSWERS_BEFORE_CHECK = 3;

// Which item

/** Items compared at a step, runners-up among them, and items looked at to find them. Fewer cost learning, more time. */
export const COMPARED = 10;
export const SHORTLISTED = 3;
export const LOOKED_AT = 16;
/** Items in play that have yet to be answered right, so that a long course opens gradually. */
export const IN_PLAY = 128;
/** In items. An earlier item is preferred unless a later one is better by this, which keeps the teacher's order. */
export const ORDER_MARGIN = 0.002;
/** What a quiz is worth to the class, in items, for each unit of doubt and each of up to two lessons that it checks. */
export const CHECK_WORTH = 0.7;
export const MOST_LESSONS_CHECKED = 2;

// Which activity and exercise

/** UCB's width, in standard deviations, before its random factor. Narrow, since a class has few lessons on each item. */
export const UCB_WIDTH = 0.55;
/** What is learnt about a kind of activity pays on every item, so doubt about it counts this many times. */
export const KIND_REACH = 3;
/**
 * The share of a class's first lessons that is spread evenly, and the lessons that halve it. Until the class-wide
 * rates are known, whichever activity is tried gets the credit for a class that does well, and would keep the lead.
 */
export const OPENING_SHARE = 0.7;
export const OPENING_LESSONS = 800;
/** On the scale of difficulty, 0 to 1: how far above the chance of being known an exercise is pitched, and its noise. */
export const STRETCH = 0.15;
export const VARIETY = 0.3;
/** From this difficulty up, exercises ask for more than the item, such as its plural, and wait for two recalls. */
export const ADVANCED = 0.75;
export const RECALLS_BEFORE_ADVANCED = 2;

// Training

/** Events before the first fit: about three learners' first visits. With less there is nothing to fit. */
export const FIRST_FIT_EVENTS = 1000;
/** The log grows by this factor between fits, or by this many events, so that their cost stays in proportion to it. */
export const FIT_GROWTH = 1.5;
export const MOST_EVENTS_BETWEEN_FITS = 200_000;
/** New events that a refit needs. Asking the same log again and again would pass the gate in the end, by luck. */
export const FEWEST_NEW_TURNS = 100;
/** Contacts that a fit reads, in all and for one learner and item. They bound its time and memory. */
export const MOST_CONTACTS = 150_000;
export const LONGEST_EPISODE = 24;
/** Nobody counts in a fit for more than this many typical learners, or this many answers if that is more. */
export const FAIR_SHARE = 1.5;
export const FEWEST_FAIR_ANSWERS = 30;
/** Rounds of resilient propagation, and its first and longest stride in log-odds. More rounds gain nothing held out. */
export const FIT_ROUNDS = 60;
export const FIRST_STRIDE = 0.1;
export const LONGEST_STRIDE = 0.5;
/** Learners, and episodes of each, whose states LSPI sees: some thousands of states for sixteen weights. */
export const SAMPLED_LEARNERS = 30;
export const EPISODES_PER_LEARNER = 30;
/** LSPI's prices are drawn between these shares of the better action's chance to teach, the range that visits show. */
export const LOWEST_PRICE = 0.04;
export const HIGHEST_PRICE = 0.44;
/** No discount, since the price ends an episode; a ridge for features that a log lacks; it settles within six rounds. */
export const SEQUENCING_LSPI = { gamma: 1, ridge: 0.001, iterationLimit: 6 } as const;

// The gate

/** Learners held out, and the steps that each needs. One who did less says too little about a policy. */
export const HELD_OUT_LEARNERS = 30;
export const FEWEST_STEPS = 5;
/** Steps simulated for each held-out learner: a long visit. */
export const LONGEST_ROLLOUT = 300;
/** The cap on an importance weight, which trades a little bias for much less variance. */
export const LARGEST_WEIGHT = 5;
/**
 * The lead to clear, in percent, and what is added if every step moved between lessons and quizzes. The model that
 * judges is never quite right, least of all about what a quiz teaches beside a lesson.
 */
export const LEAST_MARGIN = 0.5;
export const MARGIN_IF_ALL_MOVED = 4;
/** Learners and effective answers below which a bootstrap interval is too narrow to trust. */
export const FEWEST_LEARNERS = 8;
export const FEWEST_EFFECTIVE_ANSWERS = 50;
/** Resamples: twenty in each tail of a 90% interval. */
export const BOOTSTRAP_DRAWS = 400;
/** In items per 100 steps. A lead is never taken as a share of less, or noise would look large. */
export const SMALLEST_VALUE = 1;

// The other policies, and the library's two methods

/** Lessons for which `epsilon` chooses at random: a third of the students in Faucon and Dillenbourg's middle run. */
export const EPSILON_LESSONS = 1000;
/** In items squared: how far `online` trusts a fit's weights and mere one-step ones, and how noisy a reward is. */
export const WEIGHT_VARIANCE = { fitted: 0.01, unfitted: 1 };
export const REWARD_VARIANCE = 0.02;
/** `createBandit`'s width, in standard deviations. A much narrower bound can settle on a poor set for good. */
export const BANDIT_WIDTH = 1.8;
/** Its priors' variances, in log-odds. The paper's rule keeps the paper's prior. */
export const EFFECT_VARIANCE = { ucb: 0.5, paper: 1 };
export const INTERCEPT_VARIANCE = 4;
/** The paper's radial features: a 3 × 3 grid over the success rate and the count of lessons, half a cell wide each. */
export const RATE_CENTRES = [0, 0.5, 1];
export const RATE_SPREAD = 0.25;
export const LESSON_CENTRES = [0, 5, 10];
export const LESSON_SPREAD = 2.5;
/** Log-odds for a constant, lessons and past answers: weak hunches that lessons help and that right answers repeat. */
export const ANSWER_PRIORS = [
  { mean: 0, variance: 4 },
  { mean: 1, variance: 9 },
  { mean: 2, variance: 9 },
];
