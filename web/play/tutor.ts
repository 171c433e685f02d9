import { useEffect, useMemo, useRef, useState } from "preact/hooks";
import { type Command, type OutgoingEvent, type Refusal, TutorClient } from "../../src/client/index.ts";
import type { Hearing } from "../../src/protocol/events.ts";
import { addressOf } from "../shared/request.ts";
import { openErrand } from "./memory.ts";
import type { Pass } from "./pass.ts";

/** A reply that takes longer is shown to be on its way. */
const PATIENCE_MS = 400;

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
  /** Goes up whenever the server has said anything. */
  readonly heard: number;
  readonly problem: string | undefined;
  readonly isOffline: boolean;
  readonly isWaiting: boolean;
  /** These two are ignored while a reply is due. */
  begin(errand: Errand): void;
  respond(act: PlayerAct): void;
  /** Gives a code or consent, then takes up the errand that it held up. */
  qualify(act: PlayerAct): void;
  rename(name: string): void;
  /** Resolves to the tutor's last words. */
  leave(): Promise<string | undefined>;
  close(): void;
  dismiss(message: Command): void;
}

/** The learner's conversation with the server. */
export function useTutor(pass: Pass, hears: Hearing, onRefused: (refusal: Refusal) => void): TutorConnection {
  const { learner } = pass.house;
  const [shown, setShown] = useState<{ errand?: Errand; commands: readonly Command[] }>({ commands: [] });
  const [messages, setMessages] = useState<readonly Command[]>([]);
  const [heard, setHeard] = useState(0);
  const [problem, setProblem] = useState<string>();
  const [isOffline, setOffline] = useState(false);
  const [isWaiting, setWaiting] = useState(false);
  const isDue = useRef(false);
  /** Someone with no record yet has nowhere to keep a name, so it goes with their next event too. */
  const newName = useRef<string | undefined>(undefined);

  function receive(commands: readonly Command[]): void {
    setMessages((earlier) => [...earlier, ...commands]);
    setHeard((count) => count + 1);
  }

  const client = useMemo(
    (): TutorClient =>
      new TutorClient({
        url: addressOf("/"),
        token: pass.token,
        onPush: (_learner: string, commands: Command[]) => receive(commands),
        onStatus(status: string, reason?: Refusal): void {
          setOffline(status === "connecting");
          if (status === "closed" && reason!.code !== "closed") onRefused(reason!);
          // Tells the server where to push, and collects what was sent meanwhile.
          if (status === "open") poll();
        },
      }),
    [],
  );

  function poll(): void {
    client.send({ type: "poll", learner, name: newName.current }).then(receive, () => undefined);
  }

  async function send(act: PlayerAct, errand: Errand | undefined): Promise<Command | undefined> {
    if (isDue.current) return undefined;
    isDue.current = true;
    const slow = setTimeout(() => setWaiting(true), PATIENCE_MS);
    try {
      const commands = await client.send({
        ...act,
        ...(act.type === "touch" && { hears }),
        learner,
        name: newName.current,
      });
      const last = commands.at(-1)!;
      setProblem(undefined);
      // What is on screen stays, with anything typed. The house tells of the pause, and of its end.
      if (last.type === "done" && last.paused) receive(commands.slice(0, -2));
      else {
        if (last.type !== "done" || !last.needs) newName.current = undefined;
        openErrand.set(last.type === "done" ? undefined : errand);
        setShown({ errand, commands });
        receive([]);
      }
      return last;
    } catch (refusal) {
      setProblem((refusal as Error).message);
      return undefined;
    } finally {
      clearTimeout(slow);
      setWaiting(false);
      isDue.current = false;
    }
  }

  async function qualify(act: PlayerAct): Promise<void> {
    const { errand } = shown;
    const last = await send(act, errand);
    if (errand && last?.type === "done" && !last.needs) await send(errand.act, errand);
  }

  useEffect(() => {
    const errand = openErrand.get() as Errand | undefined;
    if (errand) void send(errand.act, errand);
    return () => client.close();
  }, []);

  return {
    ...{ errand: shown.errand, commands: shown.commands, messages, heard, problem, isOffline, isWaiting, qualify },
    begin: (errand: Errand) => send(errand.act, errand),
    respond: (act: PlayerAct) => send(act, shown.errand),
    rename(name: string): void {
      newName.current = name;
      poll();
    },
    async leave(): Promise<string | undefined> {
      const commands = await client.send({ type: "leave", learner }).catch(() => []);
      const last = commands.at(-1);
      return last?.type === "done" && !last.needs ? last.text : undefined;
    },
    close(): void {
      openErrand.set(undefined);
      setShown({ commands: [] });
    },
    dismiss: (message: Command) => setMessages((all) => all.filter((other) => other !== message)),
  };
}
