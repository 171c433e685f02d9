import { mdiCheckCircle, mdiClose, mdiCloseCircle, mdiVolumeHigh, mdiWalk } from "@mdi/js";
import type { JSX } from "preact";
import { useLayoutEffect, useRef, useState } from "preact/hooks";

import type { Command, CommandOf } from "../../src/client/index.ts";
import { submitted } from "../shared/form.ts";
import { Icon } from "../shared/icon.tsx";
import { Lines } from "../shared/lines.tsx";
import { addressOf } from "../shared/request.ts";
import { Picture } from "./house.tsx";
import type { SeenHouse } from "./pass.ts";
import { Answering } from "./question.tsx";
import type { TutorConnection } from "./tutor.ts";
import type { Voice } from "./voice.ts";
import type { Words } from "./words.ts";

interface PanelProps {
  readonly tutor: TutorConnection;
  readonly voice: Voice;
  readonly words: Words;
  readonly house: SeenHouse;
  readonly onDisagree: () => void;
}

/** The tutor's side of the conversation. */
export function Panel(props: PanelProps): JSX.Element | null {
  const { tutor, voice, words, house } = props;
  const { commands, errand, problem } = tutor;
  const [readFeedback, setReadFeedback] = useState<string>();
  const panel = useRef<HTMLElement>(null);
  const last = commands.at(-1);
  const feedback = commands.find(({ type }) => type === "feedback");
  // The solution gets a screen of its own, so that it is not in sight during the next question.
  const isOnFeedback = feedback !== undefined && feedback.id !== readFeedback && last?.type !== "done";
  const earlier = feedback && feedback.id === readFeedback ? [] : commands.slice(0, -1);
  const title = house.inTest && last?.type === "quiz" ? words.testTitle : (errand?.title ?? house.title);
  const isAtThing = house.rooms.some(({ things }) => things.some(({ label }) => label === title));

  useLayoutEffect(() => {
    if (!last) return;
    (panel.current!.querySelector<HTMLElement>("[data-focus]") ?? panel.current!).focus();
    if (!isOnFeedback && voice.isOn && (last.type === "teach" || last.type === "quiz")) voice.say(last);
    return voice.hush;
  }, [commands, isOnFeedback]);

  function close(): void {
    document.querySelector<HTMLElement>(".thing.found, .thing[aria-current=true]")?.focus();
    tutor.close();
  }

  if (!last)
    return problem ? (
      <p class="notice bad" role="alert">
        {problem}
      </p>
    ) : null;
  return (
    <section
      class="panel open stack"
      ref={panel}
      tabIndex={-1}
      aria-labelledby="errand"
      aria-busy={tutor.isWaiting}
      onKeyDown={(event) => {
        if (event.key === "Escape") close();
        // Held down, it would run through lessons and feedback.
        if (event.key === "Enter" && event.repeat) event.preventDefault();
      }}
    >
      <div class="panel-head">
        {isAtThing && <Picture label={title} />}
        <h2 id="errand">{title}</h2>
        <button type="button" class="quiet" aria-label={words.back} onClick={close}>
          <Icon path={mdiClose} />
        </button>
      </div>
      <div class="stack" aria-live="polite">
        {earlier.map((command) => (
          <Remark key={command.id} command={command} />
        ))}
        {!isOnFeedback && <Prompt command={last} voice={voice} words={words} />}
      </div>
      {problem && (
        <p class="notice bad" role="alert">
          {problem}
        </p>
      )}
      {tutor.isWaiting && (
        <p class="notice warn" role="alert">
          {words.waiting}
        </p>
      )}
      {house.paused && <p class="notice warn">{words.pausedHere}</p>}
      {isOnFeedback ? (
        <button type="button" class="primary" data-focus onClick={() => setReadFeedback(feedback.id)}>
          {words.next}
        </button>
      ) : (
        <Controls key={last.id} command={last} onClose={close} {...props} />
      )}
    </section>
  );
}

function Remark({ command }: { command: Command }): JSX.Element {
  if (command.type !== "feedback") return <p class="notice aside lines">{command.text}</p>;
  return (
    <p class={`notice feedback ${command.correct ? "good" : "bad"}`}>
      <Icon path={command.correct ? mdiCheckCircle : mdiCloseCircle} />
      <Lines text={command.text} />
    </p>
  );
}

function Prompt({ command, voice, words }: { command: Command; voice: Voice; words: Words }): JSX.Element {
  if (command.type !== "teach" && command.type !== "quiz") return <p class="lines">{command.text}</p>;
  const { type, text, speak, picture, audio } = command;
  const link = type === "teach" && /^https?:\/\//i.test(command.link ?? "") ? command.link : undefined;
  return (
    <div class={`prompt ${type}`}>
      <p class="kind">{type === "teach" ? words.lesson : words.question}</p>
      {picture && (
        // Words for what it shows could be the answer.
        <img
          key={picture}
          class="illustration"
          src={addressOf(`/${picture}`)}
          alt={type === "teach" ? words.lessonPicture : words.questionPicture}
        />
      )}
      <p class="text">
        <Lines text={text} />
      </p>
      {(audio || (speak && voice.canSpeak)) && (
        <button type="button" onClick={() => voice.say(command)}>
          <Icon path={mdiVolumeHigh} /> {words.listen}
        </button>
      )}
      {audio && voice.unplayable === audio && <p class="notice warn">{words.unplayable}</p>}
      {link && (
        <a href={link} target="_blank" rel="noreferrer">
          {words.more}
        </a>
      )}
    </div>
  );
}

function Controls({ command, onClose, ...props }: PanelProps & { command: Command; onClose: () => void }): JSX.Element {
  const { tutor, words, house } = props;
  if (command.type === "done") return <Onward command={command} onClose={onClose} {...props} />;
  if (command.type === "quiz") {
    const answer = (text: string): void => tutor.respond({ type: "answer", command: command.id, text });
    return <Answering choices={command.choices} language={house.language} words={words} onAnswer={answer} />;
  }
  return (
    <button
      type="button"
      class="primary"
      data-focus
      onClick={() => tutor.respond({ type: "next", command: command.id })}
    >
      {words.next}
    </button>
  );
}

function Onward({
  command: { needs, goTo },
  tutor,
  words,
  house,
  onClose,
  onDisagree,
}: PanelProps & { command: CommandOf<"done">; onClose: () => void }): JSX.Element {
  if (needs === "consent") {
    return (
      <>
        <button type="button" onClick={() => tutor.qualify({ type: "consent" })}>
          {words.agree}
        </button>
        <button type="button" onClick={onDisagree}>
          {words.disagree}
        </button>
      </>
    );
  }
  if (needs === "code") {
    return (
      <form class="stack" onSubmit={submitted(({ code }) => tutor.qualify({ type: "join", code: code! }))}>
        <input name="code" required data-focus aria-label={words.code} autocomplete="off" autocapitalize="off" />
        <button type="submit" class="primary">
          {words.join}
        </button>
      </form>
    );
  }
  if (!goTo)
    return (
      <button type="button" data-focus onClick={onClose}>
        {words.back}
      </button>
    );
  // What `goTo` names may be the answer, so it is never shown.
  const { object, label: title } = (house.find === goTo && house.found) || { object: goTo, label: house.title };
  return (
    <button
      type="button"
      class="primary"
      data-focus
      onClick={() => tutor.begin({ title, act: { type: "touch", object } })}
    >
      <Icon path={mdiWalk} /> {words.goThere}
    </button>
  );
}
