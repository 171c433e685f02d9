import { expect, test } from "vitest";
import { readMoodleXml } from "../../../server/importers/banks/moodle-xml.ts";
import { plainText } from "../../../server/importers/html.ts";
import { LOCALES } from "../../../src/locales/index.ts";
import { lessonsFor, pairsOf, read } from "../../course/courses.ts";
import { answer, question, xml } from "./moodle-files.ts";

const span = (language, text) => `<span lang="${language}" class="multilang">${text}</span>`;
const asking = (text, files) => question("shortanswer", text, answer(100, "a"), files);
const promptOf = async (text, options) => (await read(xml(asking(text)), "bank.xml", options)).course.items[0].prompt;

test.each([
  ["10<sup>2</sup>, 10<sup>-3</sup>, H<sub>2</sub>O", "10², 10⁻³, H₂O"],
  ["e<sup>2x</sup>, 2<sup>k</sup>, v<sub>max</sub>", "e^(2x), 2^k, v_(max)"],
  ["le 1<sup>er</sup> mai, XIX<sup>e</sup>, M<sup>me</sup>, 20<sup>°</sup>", "le 1er mai, XIXe, Mme, 20°"],
  ["Le chat <u>mange </u>et <b>dort</b>", "Le chat _mange_ et dort"],
  ['<span style="text-decoration: underline;">x<sup>2</sup></span> <del>y</del>', "_x²_ ~y~"],
  ["Le <u>&nbsp;&nbsp;&nbsp;</u> dort", "Le ___ dort"],
  ["The word in bold: a <strong>cat</strong> <i>sat</i>", "The word in bold: a *cat* sat"],
  ['A <span style="font-weight: bold">cat</span>', "A cat"],
  ["\\(x^2=4\\) with x > 0", "x²=4 with x > 0"],
  ["$$\\frac{a+1}{2} \\leq \\sqrt{\\pi}$$, \\(\\frac{1}{2}x_1\\), \\(90^\\circ\\)", "(a+1)/2 ≤ √π, (1/2)x₁, 90°"],
  ["\\(\\vec{v}^2\\) costs $5 or $6", "\\(\\vec{v}^2\\) costs $5 or $6"],
  [
    `${span("de", "Wo?")} ${span("en", "<span>Where</span>?")} 1 ${span("de", "Da")}${span("es", "Ahí")}`,
    "Where? 1 Da",
  ],
  ["{mlang de}Wo?{mlang}{mlang other}Where?{mlang}", "Where?"],
  ['<span lang="fr">lit</span> <span lang="en">bed</span>', "lit bed"],
])("the question %s reads as %s", async (html, shown) => {
  expect(await promptOf(html)).toBe(shown);
});

test("of several translations, that in the tutor's language is asked, with its gaps alone", async () => {
  expect(await promptOf(span("en", "Where?") + span("fr_ca", "Où ?"), { phrases: "fr" })).toBe("Où ?");
  const file = xml(question("cloze", span("en", "I {1:SA:=am}") + span("fr", "Je {1:SA:=suis}")));
  expect(pairsOf(await read(file))).toEqual([["am", "I ___"]]);
});

test("emphasis does not enter a term or a typed answer", async () => {
  expect(plainText("<u>un</u> <b>m</b><sup>2</sup>")).toBe("un m²");
  expect(pairsOf(await read("[html]Verb? {=<u>mange</u>}"))).toEqual([["mange", "Verb?"]]);
});

test.each([
  ["Il reste {~=un peu de~quelques} pain.", ["un peu de", "quelques"], "un peu de"],
  ["Elle a {~beaucoup~=plusieurs} frères.", ["beaucoup", "plusieurs"], "plusieurs"],
  ["Which? {\n~one\n~=two\n~\n}", ["one", "two"], "two"],
  ["[html]Stress? {=<u>re</u>cord ~re<u>cord</u>}", ["_re_cord", "re_cord_"], "_re_cord"],
  ["Line break? {=<br> ~<hr>}", ["<br>", "<hr>"], "<br>"],
  ["[markdown]Twelve? {=2 * 3 * 2 ~**7**}", ["2 * 3 * 2", "7"], "2 * 3 * 2"],
  [xml(question("cloze", "{1:MC:=a&#x27;b~\\(\\frac{1\\}{2\\}\\)} ?")), ["a'b", "1/2"], "a'b"],
  ["Order {>2 ALL VERTICAL\nun\ndeux\n}", ["un | deux", "deux | un"], "un | deux"],
  [
    xml(question("ordering", "Order", [..."abcd"].map((item, at) => answer(at + 1, item)).join(""))),
    ["a | b | c | d", "a | b | d | c", "b | a | c | d", "b | a | d | c"],
    "a | b | c | d",
  ],
])("%j offers %j", async (file, choices, right) => {
  const { course, exercise } = await lessonsFor(file);
  expect([exercise(0, "choice").choices, course.items[0].answers]).toEqual([choices, [right]]);
});

test("an order of one item is left out", async () => {
  const { problems } = await read(xml(question("ordering", "Order", answer(1, "a"))));
  expect(problems).toEqual([{ line: 3, message: expect.stringContaining("at least two items") }]);
});

const file = (name, content, path = "/") => `<file name="${name}" path="${path}">${btoa(content)}</file>`;
const image = (name) => `<img src="@@PLUGINFILE@@/${name}">`;

test("each question keeps its own picture and sound, under a safe name", () => {
  const { items, media } = readMoodleXml(
    xml(
      asking(`One ${image("a.png")}`, file("a.png", "first")),
      asking(`Two ${image("a.png")}`, file("a.png", "second")),
      asking(`Three ${image("in/caf%C3%A9%20..%3A.png?time=1")}`, file("café ..:.png", "third", "/in/")),
      asking('Four <a href="@@PLUGINFILE@@/a.mp3">listen</a>', file("a.mp3", "fourth")),
      asking(`Five <img src="data:image/png;base64,${btoa("fifth")}">`),
      question(
        "shortanswer",
        "Six",
        `<image>x/it's.png</image><image_base64>${btoa("sixth")}</image_base64>${answer(100, "a")}`,
      ),
      question("essay", image("a.png"), "", file("a.png", "left out")),
    ),
    LOCALES.en.lessons,
  );
  const contentOf = (name) => name && Buffer.from(media.get(name)).toString();
  expect(items.map(({ picture }) => contentOf(picture))).toEqual([
    "first",
    "second",
    "third",
    undefined,
    "fifth",
    "sixth",
  ]);
  expect([contentOf(items[3].sound), media.size]).toEqual(["fourth", 6]);
  for (const name of media.keys()) expect(name).not.toMatch(/\.\.|[:/]/);
});

test.each([
  [asking(`Q ${image("a.png")}`, file("a.png", "x")), /virtual world cannot show\. See/],
  [asking(`Q ${image("a.png")}${image("b.png")}`, file("a.png", "x") + file("b.png", "y")), /second picture/],
  [asking('Q <img src="https://example.org/a.png">'), /not in this file/],
  [question("multichoice", "Q", answer(100, `a ${image("a.png")}`) + answer(0, "b")), /in an option/],
])("what a learner will not see is pointed out (%#)", (written, note) => {
  expect(readMoodleXml(xml(written), LOCALES.en.lessons).notes).toEqual([
    { line: 3, message: expect.stringMatching(note) },
  ]);
});
