import type { Score, Verdict } from "../protocol/commands.ts";

const GENDERS = { m: "masculine", f: "feminine", n: "neuter", c: "of common gender" };

const lessons = {
  quote: (text: string): string => `“${text}”`,
  card: (term: string, meaning: string): string => `${term} means ${meaning}.`,
  contrast: "Tell these two apart:",
  letters: (meaning: string, cue: string): string => `Can you complete the word for ${meaning}?\n${cue}`,
  parts: "Build it up, piece by piece:",
  repeat: "Say it aloud three times, then once more with your eyes shut:",
  example: "See it in a sentence:",
  gender: (noun: string, gender: keyof typeof GENDERS, forms: string): string =>
    `${noun} is ${GENDERS[gender]}${forms && `: ${forms}`}.`,
  endingHint: (ending: string): string => `So are most nouns in -${ending}.`,
  oneAndMany: "One, and more than one:",
  answer: (answer: string): string => `Answer: ${answer}`,
  recall: "Think of your own answer before you read on.",
  cue: (cue: string): string => `Complete the answer: ${cue}`,
  copy: "Read the answer twice, then look away and say it:",
  ruleOut: "Rule out the wrong answers:",

  askChoice: (meaning: string): string => `Which one means ${meaning}?`,
  askMeaning: (term: string): string => `What does ${term} mean?`,
  askArticle: (meaning: string): string => `Which has the right article for ${meaning}?`,
  askName: (meaning: string): string => `How do you say ${meaning}?`,
  withArticle: "Include the article.",
  askGap: "Fill the gap:",
  askDictation: "Write what you hear.",
  askOrder: "Put the pieces in order and type the sentence:",
  askPlural: (noun: string, meaning: string): string => `Type the plural of ${noun} (${meaning}).`,
  askAgreement: "Make the adjective agree:",
  askPart: (label: string): string => `Answer for: ${label}`,
  oneOfSeveral: "Pick one of the right answers.",
  true: "True",
  false: "False",

  verdicts: {
    right: "Right!",
    accent: "Right, but mind the accents.",
    gender: "Not quite: the gender is wrong.",
    number: "Not quite: check singular and plural.",
    nearly: "Nearly, but not quite.",
    wrong: "No.",
  } satisfies Record<Verdict, string>,
  strictAccent: "Not quite: the accents count.",
  article: "Check the article.",
  twin: "The accents make it another word.",
  anotherWord: "That is another word of this course.",
  capital: "Mind the capital letter.",
  synonym: "That fits too. This one was meant:",
};

const game = {
  privacy:
    "This tutor records your name, what you touch and your answers, and your teacher can see them. " +
    "To have it all erased, choose Erase in the menu or ask your teacher.",
  consentNeeded: "Nothing is recorded until you agree. Do you agree?",
  consentGiven: "Thank you. Touch an object to begin.",
  codeNeeded: "Type the join code that your teacher gave you.",
  wrongCode: "No class here has that join code. Ask your teacher for it.",
  joined: "You have joined the class. Touch an object to begin.",
  erasureAsked: "Your teacher has been asked to erase your records, and has to confirm it.",
  erasureDeclined: "Your records have not been erased. Please talk to me about it.",
  paused: "Your teacher has paused the class.",
  comeBack: "Touch again in a moment.",
  goodbye: "Goodbye. You can carry on from here whenever you like.",
  stale: "That one is no longer open, so nothing was marked.",
  touchAgain: "Touch an object to carry on.",
  finishedHere: "That is enough here for now.",
  nothingLeft: "There is nothing more to practise right now.",
  message: (text: string): string => `From your teacher: ${text}`,
  locked: (level: number, missing: number): string =>
    `This is level ${level}, which is still locked. Master ${missing} more to open your next level.`,
  levelOpened: (level: number): string => `Level ${level} is now open!`,
  goTo: (label: string, where: string): string => `Next, go to: ${label}${where ? ` (${where})` : ""}.`,
  progress: ({ points, mastered, items, level }: Score): string =>
    `Points: ${points}. Mastered: ${mastered} of ${items}. Level: ${level}.`,
  testStarts: (questions: number): string =>
    `Test: ${questions} to answer, with no hints. The marks come once it ends.`,
  testQuestion: (position: number, questions: number): string => `Test ${position}/${questions}`,
  testOver: (correct: number, asked: number): string => `Test over: ${correct} of ${asked} right.`,
  unanswered: (questions: number): string => `Not answered: ${questions}.`,
  testEmpty: "The test is closed, with no answers.",
  testHandedIn: "Your test is handed in. You get your result when your teacher ends it.",
  inOpenTest: "That is in the test, which is still open. You can practise it once the test has ended.",
  toReview: "To review:",
};

/** Viewers show about ten characters of a button. */
const buttons = {
  more: "More",
  onward: "Continue",
  back: "Back",
  next: "Next",
  again: "Play",
  menu: "Menu",
  resume: "Return",
  close: "Close",
  stop: "Stop",
  pass: "Don't know",
  guide: "Where next",
  progress: "Progress",
  test: "Test",
  hud: "HUD",
  join: "Join class",
  erase: "Erase",
  agree: "I agree",
  refuse: "No, thanks",
};

const world = {
  buttons,
  menu: "What would you like to do?",
  typingHint: "(Send nothing for the menu.)",
  typeCode: "Type the join code of the class.",
  points: (points: number): string => `Points: ${points}`,
  hudScore: ({ points, mastered, items, level }: Score): string =>
    `${points} points\n${mastered} of ${items} mastered\nLevel ${level}`,
  hudReady: "Touch to learn",
  hudSteps: "Wear the Tutorbridge HUD, then touch the guide or choose HUD again. It is yours alone.",
  notSetUp: "This object is not set up. Please tell your teacher.",
  room: (room: number): string => `Room ${room}`,
  station: (room: number, station: number): string => `room ${room}, station ${station}`,
  guideSign: "Guide\nTouch to start",
  deskSign: "Test desk",
  waiting: "The tutor is not answering. I will keep trying, and your answer is kept.",
  full: "Too many people are waiting here. Try again in a moment.",
  unpaired: "Touch the guide to start this HUD.",
};

/** The wording of lessons and questions, of the game around them, and of what only a virtual world shows. */
export const ENGLISH = { lessons, game, world };

export type Catalogue = typeof ENGLISH;
