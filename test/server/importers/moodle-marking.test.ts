import fc from "fast-check";
import { expect, test } from "vitest";
import { writeYaml } from "../../../server/importers/yaml.ts";
import { Syllabus } from "../../../src/course/syllabus.ts";
import { fitsPattern } from "../../../src/course/wildcards.ts";
import { lessonsFor, read, SEEDED } from "../../course/courses.ts";
import { answer, question, xml } from "./moodle-files.ts";

const short = (rest) => xml(question("shortanswer", "Write it.", rest));
const cloze = (gap) => xml(question("cloze", `It is ${gap}.`));
const unit = (name, multiplier) => `<unit><multiplier>${multiplier}</multiplier><unit_name>${name}</unit_name></unit>`;
const length = (settings) =>
  xml(
    question("numerical", "How long?", `${answer(100, 2)}<units>${unit("m", 1)}${unit("cm", 100)}</units>${settings}`),
  );

const SIE = short(`<usecase>1</usecase>${answer(100, "Sie")}${answer(0, "sie", "That means she.")}`);
const MAYBE = short(answer(100, "peut-être") + answer(0, "peut être", "That means can be."));

const CASES = [
  ["usecase", SIE, ["Sie", "Sie."], ["sie", "SIE", "sie."]],
  ["usecase alone", short(`<usecase>1</usecase>${answer(100, "Berlin")}`), ["Berlin"], ["berlin"]],
  ["no usecase", short(`<usecase>0</usecase>${answer(100, "Berlin")}`), ["berlin", "BERLIN"], ["Bern"]],
  ["SHORTANSWER_C", cloze("{1:SHORTANSWER_C:=Co~CO#That is a gas}"), ["Co"], ["CO", "co"]],
  ["SAC", cloze("{:SAC:=pH}"), ["pH"], ["ph", "Ph"]],
  ["a wrong answer a hyphen away", MAYBE, ["peut-être", "Peut-être."], ["peut être", "Peut être !"]],
  ["a wrong answer a capital away", "You? {=Sie =%0%sie}", ["Sie"], ["sie"]],
  [
    "a wrong answer an accent away",
    "Il ouvre la {=fenêtre =%0%fenetre} du salon.",
    ["Fenêtre"],
    ["fenetre", "Fenetre."],
  ],
  ["a negative number", short(answer(100, "-3")), ["-3", "−3"], ["3"]],
  ["a tag", short(answer(100, "<br>")), ["<br>", "<BR>"], ["br"]],
  ["an entity", short(answer(100, "&amp;")), ["&amp;"], ["&"]],
  ["a tag in GIFT", "Bold? {=<b>x</b>}", ["<b>x</b>"], ["x"]],
  ["a tag in a gap", cloze("{1:SA:=&lt;br&gt;~=l&#x27;eau}"), ["<br>", "l’eau"], ["br"]],
  ["an ending", "Participle? {=*é}", ["mangé", "ALLÉ"], ["mange", "manger", "e"]],
  ["a wildcard within", "Colour? {=colo*r}", ["color", "Colour"], ["colours", "colr"]],
  ["a beginning", "Un petit... {=chat*}", ["chat", "chaton"], ["achat"]],
  ["whole words", "Any? {=* the *}", ["in the house"], ["bother me"]],
  ["an asterisk", short(answer(100, "2\\*3")), ["2*3"], ["2x3", "23"]],
  ["a wrong wildcard first", "Pet? {=%0%*s =chat*}", ["chaton"], ["chats", "chatons"]],
  ["a right wildcard first", "Pet? {=chat* =%0%*s}", ["chats"], ["chiens"]],
  ["a wrong answer under a wildcard", "Pet? {=chat* =%0%chateau}", ["chaton"], ["chateau"]],
  ["a wrong * for the rest", "City? {=Paris =%0%*#No}", ["paris", "Paris."], ["Lyon", "*"]],
  ["a right * for the rest", "Name? {=Ann =%0%Bob =*}", ["Ann", "Cy"], ["bob", " "]],
  ["part marks for a number", cloze("{1:NUMERICAL:=23.8:0.1#ok~%50%23.8:2#near}"), ["23.9", "23,7"], ["24", "30"]],
  ["a wrong range first", "How many? {#=%0%4..4.5 =5:1}", ["5", "4.6"], ["4.2"]],
  ["a wrong number in a right range", "How many? {#=5:2 =%0%4}", ["3", "7"], ["4", "4.0"]],
  ["a negative range", "How cold? {#-5..-1}", ["-3", "−1"], ["3"]],
  ["thousands", "How many? {#1500}", ["1,500", "1 500", "1,500.0", "1.500,0", "1.5x10^3"], ["1.5", "1500 m"]],
  ["a required unit", length("<unitgradingtype>1</unitgradingtype>"), ["2 m", "200cm", "2,0 m"], ["2", "2 cm", "2 kg"]],
  ["an optional unit", length("<unitgradingtype>0</unitgradingtype>"), ["2", "200 cm", "2 metres"], ["2 cm", "200"]],
  ["unused units", length("<showunits>3</showunits>"), ["2"], ["200 cm"]],
  ["a unit in front", length("<unitgradingtype>1</unitgradingtype><unitsleft>1</unitsleft>"), ["m 2", "cm200"], ["2"]],
  [
    "options a capital apart",
    "Which? {=Je suis français. ~Je suis Français.}",
    ["je suis français"],
    ["je suis Français"],
  ],
  ["options an accent apart", "Which? {=français ~francais}", ["Français"], ["francais", "Francais"]],
  [
    "options a power apart",
    "[html]Which? {=10<sup>2</sup> ~102 ~10<sub>2</sub>}",
    ["10²", "10² "],
    ["102", "102.", "10₂"],
  ],
];

test.each(CASES)("%s: what passes, what does not, and the same once written as YAML", async (_, file, right, wrong) => {
  const { course, material } = await lessonsFor(file);
  const passes = (given) => material.mark(0, material.exercises(0)[0], given, []).correct;
  const passing = [...course.items[0].answers, ...right];
  expect([...passing, ...wrong].filter(passes)).toEqual(passing);
  expect((await read(writeYaml((await read(file)).source, ""), "course.yaml")).course).toStrictEqual(course);
});

test.each([
  [SIE, "sie", "That means she."],
  [SIE, "SIE", undefined],
  [MAYBE, "Peut être.", "That means can be."],
  ["Pet? {=%0%*s#Only one. =chat*#Good.}", "chats", "Only one."],
  ["Pet? {=%0%*s#Only one. =chat*#Good.}", "chaton", "Good."],
  ["City? {=Paris#Yes. =%0%*#Think of the Seine.}", "Lyon", "Think of the Seine."],
  ["City? {=Paris#Yes. =%0%*#Think of the Seine.}", "paris.", "Yes."],
  ["Born? {#=1822:0#Exact. =%50%1822:2#Close. ~#Look it up.}", "1823", "Close."],
  ["Born? {#=1822:0#Exact. =%50%1822:2#Close. ~#Look it up.}", "1822.0", "Exact."],
  ["Born? {#=1822:0#Exact. =%50%1822:2#Close. ~#Look it up.}", "1900", "Look it up."],
  ["Which? {=Co#A metal. ~CO#A gas.}", "CO.", "A gas."],
])("the author's feedback is that of the answer that was given (%#)", async (file, given, remark) => {
  const { material } = await lessonsFor(file);
  expect(material.mark(0, material.exercises(0)[0], given, []).remark).toBe(remark);
});

test("a wildcard is shown as an ellipsis, after any whole answer", async () => {
  const { material } = await lessonsFor("Colour? {=colo*r =hue}");
  expect(material.activities(0)[0].text).toBe("Colour?\nAnswer: hue / colo…r");
});

test("each gap takes its answer bare or labelled, and the whole solution", async () => {
  const { course, mark } = await lessonsFor(cloze("{1:MC:~%100%est~es} {:SAC:%100%N*} {1:NM:=2:1}"));
  const [whole] = course.items[0].answers;
  expect(whole).toBe("(1) → est; (2) → N…; (3) → 2");
  const marks = [mark(0, "choice", whole), mark(0, "name-2", "(2) → Non"), mark(0, "name-3", "(3) → 3")];
  expect([...marks, mark(0, "name-2", "non")].map(({ correct }) => correct)).toEqual([true, true, true, false]);
});

test("a stored question without rules gives its feedback and takes * as text", () => {
  const parts = [{ answers: ["colo*r", "peut-être"], feedback: [{ answer: "peut être", text: "Two words." }] }];
  const items = [{ id: "a", prompt: "?", answers: parts[0].answers, level: 1, question: { parts } }];
  const material = new Syllabus({ title: "", language: "fr", phrases: "en", items });
  const mark = (given) => material.mark(0, material.exercises(0)[0], given, []);
  expect(mark("colour").correct).toBe(false);
  expect(mark("peut être")).toMatchObject({ correct: true, remark: "Two words." });
});

test("a pattern fits what its regular expression would, and ends where that would not", () => {
  const text = (...units) => fc.string({ unit: fc.constantFrom(...units), maxLength: 7 });
  fc.assert(
    fc.property(text("a", "b"), text("a", "b", "*"), (given, pattern) => {
      expect(fitsPattern(given, pattern)).toBe(new RegExp(`^${pattern.replaceAll("*", ".*")}$`).test(given));
    }),
    { ...SEEDED, numRuns: 3000 },
  );
  expect(fitsPattern("a".repeat(5000), `${"*a".repeat(500)}*b*`)).toBe(false);
});

test.each([
  ["choices: [a, b]\n    rules: [{ answer: c, right: false }]", "choices and rules"],
  ["rules: [{ min: 2, max: 1, right: true }]", "min above its max"],
  ["unitRequired: true", "names none"],
])("a YAML question with %j is left out with the cause", async (keys, cause) => {
  const { problems } = await read(`items:\n  - question: Q\n    answer: a\n    ${keys}`, "course.yaml");
  expect(problems).toEqual([{ line: 2, message: expect.stringContaining(cause) }]);
});
