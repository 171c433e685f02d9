import { render } from "preact";
import type { Refusal } from "../../src/support/refusal.ts";
import { ignoreDoubleTaps } from "../shared/double-taps.ts";
import { Door, type Greeting } from "./door.tsx";
import { Game } from "./game.tsx";
import { endVisit, player, wayIn } from "./memory.ts";
import { fieldsOfLink, type Pass, passOf } from "./pass.ts";

const page = document.getElementById("page")!;
const clearAddress = (): void => history.replaceState(null, "", location.pathname);

function showDoor(greeting: Greeting = {}): void {
  // A server that is away has refused nobody, and a reload should carry on.
  if (greeting.refusal?.code !== "unreachable") endVisit();
  document.title = "Tutorbridge";
  render(<Door {...greeting} onEnter={showGame} />, page);
}

function showGame(pass: Pass): void {
  clearAddress();
  player.set({ token: pass.token });
  render(<Game key={pass.token} pass={pass} onLeave={showDoor} />, page);
}

ignoreDoubleTaps();
addEventListener("hashchange", () => location.reload());
addEventListener("pageshow", ({ persisted }) => persisted && location.reload());

const { token, invitation, code } = fieldsOfLink(location.hash);
if (token || invitation || code) endVisit();
if (invitation || code) wayIn.set({ invitation, code });
if (token) {
  player.set({ token });
  clearAddress();
}
const playing = player.get();
if (playing) passOf(playing.token).then(showGame, (refusal: Refusal) => showDoor({ refusal }));
else showDoor();
