import type { JSX } from "preact";
import { CourseCard } from "./course.tsx";
import { Keys } from "./keys.tsx";
import { Kit, Objects } from "./kit.tsx";
import { Lesson } from "./lesson.tsx";

export function ControlView(): JSX.Element {
  return (
    <div class="columns">
      <div class="cards">
        <Lesson />
        <CourseCard />
      </div>
      <div class="cards">
        <Kit />
        <Keys />
        <Objects />
      </div>
    </div>
  );
}
