import { expect, test } from "vitest";
import { read } from "../../course/courses.ts";

const LETTER = `Dear parents,

Next Friday, our class will visit the science museum. We leave at nine, and we return at three.

Please send a packed lunch, a bottle of water and a raincoat.

If you can come with us, let me know by Tuesday.

Kind regards,
Ms Martin`;

const LETTRE = `Lyon, le 3 mai
Chers parents,
Vendredi prochain, la classe visitera le musée des sciences.
Pour le déjeuner, merci de prévoir un repas froid.
Si vous pouvez nous accompagner, faites-le-moi savoir avant mardi.
Cordialement, Mme Martin`;

const WRAPPED = `Dear parents,

As the term comes to an end, I would like to thank all of you for the help
that you have given to the class, both at home and on our outings, and to
tell you about our plans for the spring, when we hope to plant a garden
behind the gym, to visit a farm and to put on a play in French for you.

Yours, Ms Martin`;

test.each([
  ["paragraphs", LETTER],
  ["no blank lines", LETTER.replace(/\n+/g, "\n")],
  ["one line", LETTER.replace(/\n+/g, " ")],
  ["a semicolon on its one line", LETTER.replace(/\n+/g, " ").replace("three.", "three;")],
  ["two spaces after each stop", LETTER.replace(/\. /g, ".  ")],
  ["a date and a signature, in French", LETTRE],
  ["lines wrapped at a margin", WRAPPED],
  [
    "one comma on every line",
    "Dear parents, welcome back.\nAs you know, term starts on Monday.\nThis year, we study French.\nIf you have questions, please write to me.\nBest wishes, Ms Martin",
  ],
  ["a list of things to bring", LETTER.replace("If you", "Time: 9:00\n- a hat\n- boots, if it rains\n\nIf you")],
])("a letter with %s is refused as prose", async (_, text) => {
  expect(await read(text, "letter.txt")).toMatchObject({
    course: undefined,
    problems: [{ message: expect.stringContaining("ordinary prose") }],
  });
});

const SENTENCES = [
  ["Je voudrais un café sans sucre.", "I would like a coffee without sugar."],
  ["Où se trouve la gare ?", "Where is the station?"],
  ["Nous partons demain matin.", "We are leaving tomorrow morning."],
];
const listed = (separator) => SENTENCES.map((pair) => pair.join(separator)).join("\n");

test.each([
  ...[",", ", ", "; ", " ; ", "\t", " - ", ": ", "  "].map((separator) => [
    `sentences parted by "${separator}"`,
    listed(separator),
  ]),
  ["sentences with no stop before the comma", listed(", ").replace(/ ?[.?],/g, ",")],
  [
    "sentences that run on into their translation",
    "Il pleut depuis ce matin, it has rained since this morning.\nLe chat dort sur le lit, the cat sleeps on the bed.\nElle aime les pommes, she likes apples.",
  ],
  [
    "phrases without capitals",
    "avoir le cafard depuis des jours, to have been feeling down for days\nposer un lapin à quelqu'un, to stand someone up\nça va ?, how are you?",
  ],
  [
    "quoted sentences with commas",
    '"Oui, je viens demain.", "Yes, I am coming tomorrow."\n"Non, merci.", "No, thank you."\n"Bon, on y va.", "Well, off we go."',
  ],
  [
    "definitions",
    "Osmosis, the flow of water through a membrane.\nDiffusion, the spread of particles.\nCell wall, the stiff layer around a plant cell.",
  ],
  [
    "definitions after colons",
    "Osmosis: The flow of water. It needs a membrane.\nDiffusion: The spread of particles, from high to low.\nCell: The unit of life.",
  ],
  [
    "an introduction",
    "Here are the words for this week, which we will practise in class on Friday.\nun lit, bed\nun four, oven\nun mur, wall",
  ],
])("a list of %s is read", async (_, text) => {
  expect((await read(text)).course?.items.length).toBeGreaterThanOrEqual(3);
});

test.each([{ separator: "," }, { columns: "term,meaning" }])(
  "a teacher who chooses %j is believed",
  async (options) => {
    expect((await read(LETTRE, "words.txt", options)).course.items).toHaveLength(5);
  },
);
