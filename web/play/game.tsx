import { mdiClose, mdiCompassOutline, mdiDumbbell, mdiMenu, mdiPencilOutline, mdiStar } from "@mdi/js";
import type { JSX } from "preact";
import { useEffect, useState } from "preact/hooks";
import type { LearnersHouse } from "../../server/api/pages/game.ts";
import { Icon } from "../shared/icon.tsx";
import { HouseView } from "./house.tsx";
import { Menu } from "./menu.tsx";
import { Panel } from "./panel.tsx";
import { fetchHouse, type Pass, type SeenHouse } from "./pass.ts";
import { type TutorConnection, useTutor } from "./tutor.ts";
import { useVoice } from "./voice.ts";
import { WORDS, type Words } from "./words.ts";

export function Game({ pass, onRefused }: { pass: Pass; onRefused: (problem: string) => void }): JSX.Element {
  const [house, setHouse] = useState<SeenHouse>(pass.house);
  const [floor, setFloor] = useState<number>();
  const [isMenuOpen, setMenuOpen] = useState(false);
  const voice = useVoice(house.language);
  const tutor = useTutor(pass, voice.isOn, onRefused);
  const words = WORDS[house.phrases];
  const last = tutor.commands.at(-1);
  const find = last?.type === "done" ? last.goTo : undefined;
  useEffect(() => {
    if (find) setFloor(undefined);
  }, [find]);
  useEffect(() => {
    let isWanted = true;
    // In a test, a rising score would tell which answers were right.
    const show = (fetched: LearnersHouse): void =>
      setHouse(({ score }) => ({ ...fetched, find, ...(fetched.inTest && { score }) }));
    fetchHouse(pass.token, { floor: floor ?? (find ? undefined : house.floor), find }).then(
      (fetched) => isWanted && show(fetched),
      // The socket reports an outage, and the next reply looks again.
      () => undefined,
    );
    return () => {
      isWanted = false;
    };
  }, [tutor.commands, floor]);
  useEffect(() => {
    document.title = `${house.title} · Tutorbridge`;
    document.documentElement.lang = house.phrases;
  }, [house.title, house.phrases]);

  return (
    <div class="game">
      <header class="top">
        <h1>{house.title}</h1>
        <ScoreBoard score={house.score} words={words} />
        <button type="button" class="quiet" onClick={() => setMenuOpen(true)}>
          <Icon path={mdiMenu} />
          <span class="who">{tutor.name ?? words.menu}</span>
        </button>
      </header>
      <main>
        <div class="side">
          <Banners tutor={tutor} words={words} />
          <section class="panel welcome stack">
            <h2>{words.welcome}</h2>
            <p class="muted">{words.welcomeHint}</p>
          </section>
          <Panel tutor={tutor} voice={voice} words={words} house={house} />
          <Errands tutor={tutor} words={words} />
        </div>
        <HouseView house={house} words={words} tutor={tutor} onFloor={setFloor} />
      </main>
      {isMenuOpen && <Menu tutor={tutor} voice={voice} words={words} onClose={() => setMenuOpen(false)} />}
    </div>
  );
}

function ScoreBoard({ score, words }: { score: LearnersHouse["score"]; words: Words }): JSX.Element {
  return (
    <p class="score">
      <span class="points">
        <Icon path={mdiStar} /> <b>{score.points}</b> {words.points}
      </span>
      <span>
        <progress value={score.mastered} max={score.items} aria-label={words.mastered} />
        <b>
          {score.mastered}/{score.items}
        </b>{" "}
        {words.mastered}
      </span>
      <span>
        {words.level} <b>{score.level}</b>
      </span>
    </p>
  );
}

function Banners({ tutor, words }: { tutor: TutorConnection; words: Words }): JSX.Element {
  return (
    <div class="banners" role="status">
      {tutor.isOffline && <p class="notice warn">{words.reconnecting}</p>}
      {tutor.messages.map((message) => (
        <p key={message.id} class="notice message">
          <span class="lines">{message.text}</span>
          <button type="button" class="quiet" aria-label={words.close} onClick={() => tutor.dismiss(message)}>
            <Icon path={mdiClose} />
          </button>
        </p>
      ))}
    </div>
  );
}

function Errands({ tutor, words }: { tutor: TutorConnection; words: Words }): JSX.Element {
  const errands = [
    { icon: mdiCompassOutline, title: words.guide, act: { type: "guide" } },
    { icon: mdiDumbbell, title: words.everything, act: { type: "touch", object: "@course" } },
    { icon: mdiPencilOutline, title: words.test, act: { type: "test" } },
  ] as const;
  return (
    <div class="errands">
      {errands.map(({ icon, ...errand }) => (
        <button key={errand.title} type="button" onClick={() => tutor.begin(errand)}>
          <Icon path={icon} />
          {errand.title}
        </button>
      ))}
    </div>
  );
}
