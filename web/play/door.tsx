import type { JSX } from "preact";
import { useEffect, useRef, useState } from "preact/hooks";
import type { Admittance, Knock } from "../../server/api/pages/door.ts";
import { PROTOCOL_LIMITS } from "../../src/protocol/limits.ts";
import type { Refusal } from "../../src/support/refusal.ts";
import { submitted } from "../shared/form.ts";
import { owner, wayIn } from "./memory.ts";
import { fieldsOfLink, knock, type Pass, passOf } from "./pass.ts";
import { WORDS } from "./words.ts";

const language = navigator.language.startsWith("fr") ? "fr" : "en";
const words = WORDS[language];
const CODE_FIELD = { required: true, autocomplete: "off", autocapitalize: "off", spellcheck: false } as const;

/** Why someone is back at the door. */
export interface Greeting {
  readonly refusal?: Refusal;
  readonly notice?: string;
}

/** What the server has asked a newcomer, and what they had said by then. */
type DoorQuestion = Pick<Admittance, "needs" | "text"> & { readonly said: Knock };

/** Asks who is playing: someone new, or someone with a personal code. */
export function Door({ onEnter, ...greeting }: Greeting & { onEnter: (pass: Pass) => void }): JSX.Element {
  const [{ refusal, notice }, setGreeting] = useState(greeting);
  const [way, setWay] = useState(wayIn.get() ?? {});
  const [question, setQuestion] = useState<DoorQuestion>();
  const [returning, setReturning] = useState<Pass>();
  const [isOwnDevice, setOwnDevice] = useState(false);
  const isKnocking = useRef(false);
  useEffect(() => {
    document.documentElement.lang = language;
    const token = owner.get()?.token;
    if (token) passOf(token).then(setReturning, ({ code }: Refusal) => code === "unauthorized" && owner.set(undefined));
  }, []);

  async function enter(said: Knock): Promise<void> {
    if (isKnocking.current) return;
    isKnocking.current = true;
    setGreeting({});
    // A whole link may have been pasted for a code.
    const { token: linked, invitation, code = invitation ? undefined : said.code } = fieldsOfLink(said.code ?? "");
    const asked = { ...said, invitation: invitation ?? said.invitation, code };
    try {
      const { token, needs, text, isNew }: Admittance = linked ? { token: linked, isNew: false } : await knock(asked);
      if (needs === "code" || needs === "name")
        setWay({ invitation: needs === "name" ? asked.invitation : undefined, code });
      if (needs) return setQuestion({ needs, text, said: asked });
      const pass = await passOf(token);
      if (isOwnDevice) owner.set({ token: pass.token });
      onEnter({ ...pass, isNew });
    } catch (error) {
      setGreeting({ refusal: error as Refusal });
      setQuestion(undefined);
      if ((error as Refusal).code === "unauthorized" && code === undefined) setWay({});
    } finally {
      isKnocking.current = false;
    }
  }

  function decline(text: string): void {
    setQuestion(undefined);
    setGreeting({ notice: text });
  }

  const isAsking = question?.needs === "consent" || question?.needs === "namesake";
  const hint = question?.needs === "code" ? words.needsCode : question?.needs === "name" ? words.needsName : notice;
  return (
    <main class="gate stack">
      <img src="assets/icon.svg" width={48} height={48} alt="" />
      <h1>{words.whoIsPlaying}</h1>
      {refusal && (
        <p class="notice bad" role="alert">
          {words.refusals[refusal.code] ?? refusal.message}
        </p>
      )}
      {hint && (
        <p class="notice lines" role="status">
          {hint}
        </p>
      )}
      {question?.needs === "consent" && (
        <Asking
          text={question.text!}
          yes={words.agree}
          no={words.disagree}
          onYes={() => enter({ ...question.said, consent: true })}
          onNo={() => decline(words.notAgreed)}
        />
      )}
      {question?.needs === "namesake" && (
        <Asking
          text={words.namesake(question.said.name!)}
          yes={words.another}
          no={words.thatIsMe}
          onYes={() => enter({ ...question.said, namesake: true })}
          onNo={() => decline(words.useYourCode)}
        />
      )}
      <div class="stack" hidden={isAsking}>
        {returning && (
          <button type="button" class="primary" onClick={() => onEnter(returning)}>
            {words.carryOnAs(returning.house.name)}
          </button>
        )}
        <label class="inline">
          <input type="checkbox" checked={isOwnDevice} onChange={() => setOwnDevice(!isOwnDevice)} />
          {words.ownDevice}
        </label>
        <form class="stack way" onSubmit={submitted(({ personal }) => enter({ code: personal }))}>
          <h2>{words.playedBefore}</h2>
          <label>
            {words.personalCode}
            <input name="personal" {...CODE_FIELD} />
          </label>
          <button type="submit">{words.carryOn}</button>
        </form>
        <form
          class="stack way"
          onSubmit={submitted(({ code, name }) => enter({ invitation: way.invitation, code, name }))}
        >
          <h2>{words.firstTime}</h2>
          {!way.invitation && (
            <label>
              {words.codeOrLink}
              <input key={way.code} name="code" defaultValue={way.code} {...CODE_FIELD} />
            </label>
          )}
          <label>
            {words.yourName}
            <input
              name="name"
              required
              pattern=".*\S.*"
              maxLength={PROTOCOL_LIMITS.nameCharacters}
              placeholder={words.nameHint}
              autocomplete="off"
            />
          </label>
          <button type="submit" class={returning ? "" : "primary"}>
            {words.enter}
          </button>
        </form>
      </div>
    </main>
  );
}

interface AskingProps {
  readonly text: string;
  readonly yes: string;
  readonly no: string;
  readonly onYes: () => void;
  readonly onNo: () => void;
}

function Asking({ text, yes, no, onYes, onNo }: AskingProps): JSX.Element {
  const paragraph = useRef<HTMLParagraphElement>(null);
  useEffect(() => paragraph.current!.focus(), [text]);
  return (
    <>
      <p class="lines" ref={paragraph} tabIndex={-1}>
        {text}
      </p>
      <button type="button" onClick={onYes}>
        {yes}
      </button>
      <button type="button" onClick={onNo}>
        {no}
      </button>
    </>
  );
}
