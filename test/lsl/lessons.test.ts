import { describe, expect, test } from "vitest";
import { soundName } from "../../server/kit/sound-names.ts";
import { LOCALES } from "../../src/locales/index.ts";
import { rightAnswer, WORDS } from "../words.ts";
import { openClassroom, questionCourse } from "./classroom.ts";
import { anyAnswer, isQuestion, isTyped, onward, reachQuestion, responseFor } from "./dialogs.ts";
import { INTEGERS } from "./language/library.ts";
import { PLATFORMS, SECOND_LIFE } from "./world/platforms.ts";

const openQuiz = (room, avatar) =>
  room
    .events()
    .findLast(({ learner }) => learner === avatar.key)
    .commands.at(-1);

describe.each(PLATFORMS)("on $name", (platform) => {
  test("an avatar who touches a lamp is taught, quizzed and marked", async () => {
    const room = await openClassroom(platform);
    const lamp = await room.rez({ name: "lamp" });
    expect(room.region.teacher.chat).toEqual(['Tutorbridge: ready. This object teaches "lamp".']);
    const learner = room.region.arrive();
    const question = await reachQuestion(
      learner,
      lamp,
      (dialog) => isQuestion(dialog) && room.events("next").length > 0,
    );
    expect(learner.dialogs[0].text).toContain("records your name");
    const feedback = await learner.use(responseFor(question, rightAnswer(openQuiz(room, learner))));
    const answer = room.events("answer").at(-1);
    expect(answer).toMatchObject({ learner: learner.key, name: learner.name, mark: { item: "lamp", correct: true } });
    expect(feedback.text).toContain(answer.commands[0].text);
    expect(feedback.text).toMatch(/Points: [1-9]/);
  });

  test("answers with %, =, +, | and newlines arrive as they were typed", async () => {
    const room = await openClassroom(platform, { course: questionCourse({ prompt: "Type it" }) });
    const station = await room.rez({ name: "station 0" });
    const answers = ["100%", "%41%zz", "a=b+c", "un\ndeux\n", " a|b ", "\nend", "Stop", "œ’😀日本語", "é".repeat(125)];
    for (const answer of answers) {
      const learner = room.region.arrive();
      await reachQuestion(learner, station, isTyped);
      await learner.use(answer);
      expect(room.events("answer").at(-1)).toMatchObject({ learner: learner.key, typed: answer });
    }
  });

  test.each([
    ["French", "Où était l’élève, à Noël ? 5 % | "],
    ["Japanese", "日本語の質問です"],
  ])("prompts of 511, 512 and 513 bytes in %s are shown whole", async (_, phrase) => {
    const ofBytes = (bytes) => {
      const text = phrase.repeat(Math.floor(500 / Buffer.byteLength(phrase)));
      return text + "?".repeat(bytes - Buffer.byteLength(text));
    };
    const prompts = [511, 512, 513].map(ofBytes);
    const room = await openClassroom(platform, { course: questionCourse(...prompts.map((prompt) => ({ prompt }))) });
    for (const [index, prompt] of prompts.entries()) {
      const station = await room.rez({ name: `station ${index}` });
      const learner = room.region.arrive();
      await reachQuestion(learner, station, isTyped);
      const seen = learner.dialogs.length;
      await reachQuestion(learner, station, isTyped);
      const pages = learner.dialogs.slice(seen).map(({ text }) => text);
      expect(pages).toHaveLength(index === 0 ? 1 : 2);
      expect(pages.join("").replace(`\n\n${LOCALES.en.world.typingHint}`, "")).toBe(prompt);
      await learner.use("oui");
      expect(room.events("answer").at(-1).mark).toMatchObject({ item: `q${index}`, correct: true });
    }
  });

  test("two learners are served apart, and a bystander sees nothing and can answer for nobody", async () => {
    const room = await openClassroom(platform, { course: questionCourse({ prompt: "Type it" }) });
    const station = await room.rez({ name: "station 0" });
    const [first, second, bystander] = [1, 2, 3].map(() => room.region.arrive());
    for (const learner of [first, second]) await reachQuestion(learner, station, isTyped);
    const before = room.events("answer").length;
    bystander.say(first.dialog.channel, "forged");
    second.say(first.dialog.channel, "forged");
    first.say(0, "open chat");
    await room.region.run(5);
    await second.use("non");
    await first.use("oui");
    expect(room.events("answer").slice(before)).toMatchObject([
      { learner: second.key, typed: "non" },
      { learner: first.key, typed: "oui" },
    ]);
    expect([...bystander.dialogs, ...bystander.chat]).toEqual([]);
    expect([...station.listens.values()].map(({ speaker }) => speaker).sort()).toEqual([first.key, second.key].sort());
  });

  test("a click on an old dialog is never the answer to a newer question", async () => {
    const room = await openClassroom(platform, { course: questionCourse({ prompt: "Type it" }) });
    const [here, there] = [await room.rez({ name: "station 0" }), await room.rez({ name: "station 0" })];
    const learner = room.region.arrive();
    const old = await reachQuestion(learner, here, isTyped);
    const elsewhere = await reachQuestion(learner, there, isTyped);
    learner.respond("twice", old);
    await learner.use("twice");
    await reachQuestion(learner, here, isTyped);
    learner.respond("late", old);
    learner.respond("late", elsewhere);
    await room.region.run(5);
    const marked = room.events("answer").filter(({ mark, typed }) => mark && typed !== "no idea");
    expect(marked.map(({ typed }) => typed)).toEqual(["twice"]);
  });
});

test("a question shown twice can be answered in either dialog", async () => {
  const room = await openClassroom(SECOND_LIFE, { course: questionCourse({ prompt: "Type it" }) });
  const station = await room.rez({ name: "station 0" });
  const learner = room.region.arrive();
  const first = await reachQuestion(learner, station, isTyped);
  await learner.use(station);
  learner.respond("oui", first);
  await room.region.run(3);
  expect(room.events("answer").at(-1)).toMatchObject({ typed: "oui", mark: { correct: true } });
});

test("a solution is out of sight by the next question", async () => {
  const room = await openClassroom(SECOND_LIFE);
  const tutor = await room.rez({ description: "@course" });
  const learner = room.region.arrive();
  await learner.use(tutor);
  for (let step = 0; step < 60; step++) {
    await learner.use(isQuestion(learner.dialog) ? anyAnswer(learner.dialog) : onward(learner.dialog));
  }
  expect(room.events("answer").filter(({ commands }) => commands.at(-1).type === "quiz")).not.toEqual([]);
  expect(learner.dialogs.filter((dialog) => isQuestion(dialog) && dialog.text.includes("Points:"))).toEqual([]);
});

test("a station never asks for the meaning that is written on it", async () => {
  const room = await openClassroom(SECOND_LIFE);
  const lamp = await room.rez({ name: "Tutorbridge 1-1", description: "lamp" });
  for (let visitor = 0; visitor < 12; visitor++) {
    const learner = room.region.arrive();
    for (let question = 0; question < 3; question++) {
      await learner.use(anyAnswer(await reachQuestion(learner, lamp)));
    }
  }
  const exercises = new Set(room.events("answer").map(({ mark }) => mark.exercise));
  expect(exercises.size).toBeGreaterThan(1);
  expect(exercises).not.toContain("meaning");
});

test("a question with more choices than a dialog has buttons can be answered, and only with a label", async () => {
  const choices = Array.from({ length: 14 }, (_, index) => `${"choix ".repeat(12)}${index}`);
  const course = questionCourse({ prompt: "Pick", answer: choices[11], choices });
  const room = await openClassroom(SECOND_LIFE, { course });
  const learner = room.region.arrive();
  const question = await reachQuestion(learner, await room.rez({ name: "station 0" }));
  learner.say(question.channel, "Z");
  await room.region.run(3);
  expect(learner.dialogs.slice(-2).map(({ text }) => text)).toEqual([question.text, question.text]);
  await learner.use(responseFor(question, choices[11]));
  expect(room.events("answer")).toMatchObject([{ typed: choices[11], mark: { correct: true } }]);
});

test("a learner can join another class from the menu", async () => {
  const room = await openClassroom(SECOND_LIFE);
  await room.bridge.admin("POST", "/v1/classes", { id: "evening", joinCode: "soir" });
  const learner = room.region.arrive();
  await learner.use(await room.rez({ description: "@guide" }));
  for (const response of ["Menu", "Join class", "soir"]) await learner.use(response);
  expect(room.bridge.services.core.enrolments.of(learner.key)[0].classId).toBe("evening");
});

test("an empty text box opens the menu, from which a learner can return, pass or stop", async () => {
  const room = await openClassroom(SECOND_LIFE, { course: questionCourse({ prompt: "Type it" }) });
  const station = await room.rez({ name: "station 0" });
  const learner = room.region.arrive();
  await reachQuestion(learner, station, isTyped);
  const answers = room.events("answer").length;
  await learner.use("");
  expect((await learner.use("Return")).text).toContain("Type it");
  await learner.use("");
  expect(room.events("answer")).toHaveLength(answers);
  await learner.use("Don't know");
  expect(room.events("answer").at(-1).mark.correct).toBe(false);
  await learner.use("Menu");
  learner.respond("Stop");
  await room.region.run(3);
  expect(learner.chat.at(-1)).toContain("Goodbye");
  expect(station.listens.size).toBe(0);
});

test("the guide names an object and says where it is, even after it has been moved", async () => {
  const room = await openClassroom(SECOND_LIFE);
  const station = await room.rez({
    name: "Tutorbridge 2-5",
    description: "mirror",
    position: { x: 10.4, y: 20, z: 30 },
  });
  const guide = await room.rez({ description: "@Guide" });
  expect((await room.region.arrive().use(guide)).text).toContain("mirror (room 2, station 5: 10, 20, 30)");
  station.position = { x: 40, y: 50, z: 60 };
  await room.region.teacher.use(station);
  const learner = room.region.arrive();
  expect((await learner.use(guide)).text).toContain("40, 50, 60");
  await learner.use("Menu");
  expect((await learner.use("Progress")).text).toContain("Mastered: 0 of 8");
  await learner.use("Menu");
  await learner.use("Erase");
  expect(room.events("erase")).toMatchObject([{ learner: learner.key }]);
});

test("the test desk asks without teaching and ends in a summary", async () => {
  const room = await openClassroom(SECOND_LIFE);
  const learner = room.region.arrive();
  let dialog = await learner.use(await room.rez({ description: "@test" }));
  while (isQuestion(dialog)) dialog = await learner.use(responseFor(dialog, rightAnswer(openQuiz(room, learner))));
  expect(dialog.text).toContain("8 of 8");
  expect(learner.dialogs).toHaveLength(9);
});

test("a class can ask for a join code and for consent, in French", async () => {
  const room = await openClassroom(SECOND_LIFE, { course: { ...WORDS, phrases: "fr" } });
  await room.bridge.admin("PATCH", "/v1/classes/main", { joinCode: "chat noir", consentRequired: true });
  const lamp = await room.rez({ name: "lamp" });
  const learner = room.region.arrive();
  expect((await learner.use(lamp)).text).toContain("code de classe");
  expect((await learner.use("chien")).text).toContain("code de la classe");
  expect(learner.chat.at(-1)).toContain("Aucune classe");
  await learner.use("chat noir\n");
  expect(room.events()).toEqual([]);
  await learner.use("J’accepte");
  await learner.use("Jouer");
  expect(room.events().map(({ type }) => type)).toEqual(["consent", "touch"]);
});

test("a lesson's sound reaches its learner alone", async () => {
  const room = await openClassroom(SECOND_LIFE, { course: { ...WORDS, language: "fr" } });
  const sound = soundName({ speak: "une lampe" });
  const lamp = await room.rez({ name: "lamp", inventory: { [sound]: INTEGERS.INVENTORY_SOUND } });
  const [learner, bystander] = [room.region.arrive(), room.region.arrive()];
  await reachQuestion(learner, lamp, ({ buttons }) => buttons?.includes("Next"));
  expect(learner.sounds).toEqual([sound]);
  expect(bystander.sounds).toEqual([]);
});
