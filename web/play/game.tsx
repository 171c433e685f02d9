import { mdiClose, mdiCompassOutline, mdiDumbbell, mdiMenu, mdiPencilOutline, mdiStar } from "@mdi/js";
import type { ComponentChildren, JSX } from "preact";
import { useEffect, useRef, useState } from "preact/hooks";
import type { LearnersHouse } from "../../server/api/pages/game.ts";
import type { Command } from "../../src/client/index.ts";
import { Icon } from "../shared/icon.tsx";
import type { Greeting } from "./door.tsx";
import { HouseView } from "./house.tsx";
import { endVisit, player } from "./memory.ts";
import { Menu, PersonalCode } from "./menu.tsx";
import { Panel } from "./panel.tsx";
import { fetchHouse, type Pass, type SeenHouse } from "./pass.ts";
import { type TutorConnection, useTutor } from "./tutor.ts";
import { useVoice } from "./voice.ts";
import { WORDS, type Words } from "./words.ts";

/** How often a paused game looks whether the class has resumed. */
const PAUSED_MS = 1000;
/** Nobody waits longer to hand a computer over. */
const GOODBYE_MS = 1500;

export function Game({ pass, onLeave }: { pass: Pass; onLeave: (greeting: Greeting) => void }): JSX.Element {
  const [house, setHouse] = useState<SeenHouse>(pass.house);
  const [floor, setFloor] = useState<number>();
  const [isMenuOpen, setMenuOpen] = useState(false);
  const [isCodeShown, setCodeShown] = useState(pass.isNew ?? false);
  const voice = useVoice(house.language);
  const tutor = useTutor(pass, voice.hears, (refusal) => onLeave({ refusal }));
  const words = WORDS[house.phrases];
  const last = tutor.commands.at(-1);
  const find = last?.type === "done" ? last.goTo : undefined;
  const testQuestion = useRef<Command | undefined>(undefined);
  useEffect(() => {
    if (find) setFloor(undefined);
  }, [find]);
  useEffect(() => {
    let isWanted = true;
    let timer: ReturnType<typeof setTimeout> | undefined;
    function show(fetched: LearnersHouse): void {
      if (!isWanted) return;
      setHouse({ ...fetched, find });
      if (fetched.token) player.set({ token: fetched.token });
      if (fetched.paused) timer = setTimeout(look, PAUSED_MS);
      // The teacher has ended the test under this question.
      if (last && last === testQuestion.current && !fetched.inTest) tutor.close();
      if (fetched.inTest && last?.type === "quiz") testQuestion.current = last;
    }
    // The socket reports an outage, and its end looks again.
    const look = (): unknown =>
      fetchHouse(pass.token, { floor: floor ?? (find ? undefined : house.floor), find }).then(show, () => undefined);
    look();
    return () => {
      isWanted = false;
      clearTimeout(timer);
    };
  }, [tutor.heard, floor]);
  async function leave(): Promise<void> {
    endVisit();
    const patience = new Promise<undefined>((resolve) => setTimeout(resolve, GOODBYE_MS));
    onLeave({ notice: await Promise.race([tutor.leave(), patience]) });
  }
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
          <span class="who">{house.name ?? words.menu}</span>
        </button>
      </header>
      <main>
        <div class="side">
          <Banners tutor={tutor} words={words}>
            {house.paused && <p class="notice warn">{words.paused}</p>}
            {isCodeShown && (
              <div class="notice message stack">
                <PersonalCode code={house.code} words={words} />
                <button type="button" onClick={() => setCodeShown(false)}>
                  {words.noted}
                </button>
              </div>
            )}
          </Banners>
          <section class="panel welcome stack">
            <h2>{words.welcome}</h2>
            <p class="muted">{words.welcomeHint}</p>
          </section>
          <Panel
            tutor={tutor}
            voice={voice}
            words={words}
            house={house}
            onDisagree={() => onLeave({ notice: words.notAgreed })}
          />
          <Errands tutor={tutor} words={words} />
        </div>
        <HouseView house={house} words={words} tutor={tutor} onFloor={setFloor} />
      </main>
      {isMenuOpen && (
        <Menu
          tutor={tutor}
          voice={voice}
          words={words}
          house={house}
          onLeave={leave}
          onClose={() => setMenuOpen(false)}
        />
      )}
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

function Banners({
  tutor,
  words,
  children,
}: {
  tutor: TutorConnection;
  words: Words;
  children: ComponentChildren;
}): JSX.Element {
  return (
    <div class="banners" role="status">
      {tutor.isOffline && <p class="notice warn">{words.reconnecting}</p>}
      {children}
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
