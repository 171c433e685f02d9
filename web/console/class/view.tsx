import type { JSX } from "preact";
import { Activities } from "./activities.tsx";
import { AcceptedAnswers, HardestItems, WrongAnswers } from "./answers.tsx";
import { LearningCurve } from "./curve.tsx";
import { Mastery } from "./mastery.tsx";
import { Tests } from "./tests.tsx";

export function ClassView(): JSX.Element {
  return (
    <>
      <Mastery />
      <div class="columns even">
        <LearningCurve />
        <Activities />
        <HardestItems />
        <WrongAnswers />
      </div>
      <AcceptedAnswers />
      <Tests />
    </>
  );
}
