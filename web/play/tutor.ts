import { useEffect, useMemo, useRef, useState } from "preact/hooks";
import { type Command, type OutgoingEvent, type Refusal, TutorClient } from "../../src/client/index.ts";
import { addressOf } from "../shared/request.ts";
import type { Pass } from "./pass.ts";

type Nameless<Event> = Event extends unknown ? Omit<Event, "learner"> : never;
export type PlayerAct = Nameless<OutgoingEvent>;

/** What the learner chose to do, and the heading for it. */
export interface Errand {
  readonly act: PlayerAct;
  readonly title: string;
}

export interface TutorConnection {
  readonly errand: Errand | undefined;
  /** The latest reply. */
  readonly commands: readonly Command[];
  /** What the teacher has pushed, until it is dismissed. */
  readonly messages: readonly Command[];
  readonly problem: string | undefined;
  readonly isOffline: boolean;
  readonly name: string | undefined;
  begin(errand: Errand): void;
  /** Ignored while a reply is due, so that a double click answers once. */
  respond(act: PlayerAct): void;
  /** Gives a code or consent, then takes up the errand that it held up. */
  qualify(act: PlayerAct): void;
  rename(name: string): void;
  close(): void;
  dismiss(message: Command): void;
}

/** The learner's conversation with the server. */
export function useTutor(pass: Pass, hears: boolean, onRefused: (problem: string) => void): TutorConnection {
  const { learner } = pass.house;
  const [shown, setShown] = useState<{ errand?: Errand; commands: readonly Command[] }>({ commands: [] });
  const [messages, setMessages] = useState<readonly Command[]>([]);
  const [problem, setProblem] = useState<string>();
  const [isOffline, setOffline] = useState(false);
  const [name, setName] = useState(pass.name ?? pass.house.name ?? undefined);
  const due = useRef(0);
  // With this a reload touches the same object, which gives the question that is still open.
  const openErrand = `tutorbridge.errand.${learner}`;

  const client = useMemo((): TutorClient => {
    const receive = (commands: Command[]): void => setMessages((earlier) => [...earlier, ...commands]);
    return new TutorClient({
      url: addressOf("/"),
      token: pass.token,
      onPush: (_learner: string, commands: Command[]) => receive(commands),
      onStatus(status: string, reason?: Refusal): void {
        setOffline(status === "connecting");
        if (status === "closed") onRefused(reason!.message);
        // Tells the server where to push, and collects what was sent meanwhile.
        if (status === "open") client.send({ type: "poll", learner }).then(receive, () => undefined);
      },
    });
  }, []);

  async function send(act: PlayerAct, errand: Errand | undefined): Promise<readonly Command[] | undefined> {
    due.current++;
    try {
      const commands = await client.send({ ...act, ...(act.type === "touch" && { hears }), learner, name });
      const isOpen = ["teach", "quiz"].includes(commands.at(-1)!.type);
      if (isOpen && errand) sessionStorage.setItem(openErrand, JSON.stringify(errand));
      else sessionStorage.removeItem(openErrand);
      setShown({ errand, commands });
      setProblem(undefined);
      return commands;
    } catch (refusal) {
      setProblem((refusal as Error).message);
      return undefined;
    } finally {
      due.current--;
    }
  }

  async function qualify(act: PlayerAct): Promise<void> {
    const { errand } = shown;
    const last = (await send(act, errand))?.at(-1);
    if (errand && last?.type === "done" && !last.needs) await send(errand.act, errand);
  }

  useEffect(() => {
    const errand: Errand | null = JSON.parse(sessionStorage.getItem(openErrand) ?? "null");
    if (pass.code) void send({ type: "join", code: pass.code }, undefined);
    else if (errand) void send(errand.act, errand);
  }, []);

  return {
    ...{ errand: shown.errand, commands: shown.commands, messages, problem, isOffline, name, qualify },
    begin: (errand: Errand) => send(errand.act, errand),
    respond: (act: PlayerAct) => due.current === 0 && send(act, shown.errand),
    rename: setName,
    close(): void {
      sessionStorage.removeItem(openErrand);
      setShown({ commands: [] });
    },
    dismiss: (message: Command) => setMessages((all) => all.filter((other) => other !== message)),
  };
}
