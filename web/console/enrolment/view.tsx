import type { JSX } from "preact";
import { Classes, Settings } from "./classes.tsx";
import { Roster } from "./roster.tsx";
import { Invitation, JoinCode, ReachWarning } from "./ways-in.tsx";

export function EnrolmentView(): JSX.Element {
  return (
    <>
      <ReachWarning />
      <div class="columns wide-first">
        <div class="cards">
          <Roster />
          <Classes />
        </div>
        <div class="cards">
          <Invitation />
          <JoinCode />
          <Settings />
        </div>
      </div>
    </>
  );
}
