import type { JSX } from "preact";
import { useState } from "preact/hooks";
import { searchOf } from "../../../server/api/calls.ts";
import { call, useRoute } from "../api.ts";
import { useScope } from "../context.ts";
import { Action, Form } from "../parts/actions.tsx";
import { CopyField, useLearnersAddress } from "../parts/copy.tsx";
import { Await, Card } from "../parts/layout.tsx";

/** 32 signs, none easily taken for another: eight of them hold 40 bits. */
const CODE_SIGNS = "23456789ABCDEFGHJKLMNPQRSTUVWXYZ";
const CODE_LENGTH = 8;
const LINK_ROWS = 8;

function randomCode(): string {
  return [...crypto.getRandomValues(new Uint8Array(CODE_LENGTH))]
    .map((byte) => CODE_SIGNS[byte % CODE_SIGNS.length])
    .join("");
}

export function JoinCode(): JSX.Element {
  const { id, joinCode } = useScope().record;
  const address = useLearnersAddress();
  const setCode = (code: string | null): Promise<unknown> =>
    call("PATCH /v1/classes/:id", { params: { id }, body: { joinCode: code } });
  return (
    <Card
      title="Join code"
      about="Anyone who has it can join from a browser. While there is one, newcomers in the world have to type it too"
    >
      {joinCode && (
        <>
          <p class="code">{joinCode}</p>
          <CopyField label="Link with the join code" text={`${address}/play#${searchOf({ code: joinCode })}`} />
        </>
      )}
      {/^https?:\/\/(127\.|localhost|\[::1\])/.test(address) && (
        <p class="notice warn">
          Links to {address} work on this computer only. For other devices, serve with <code>--host 0.0.0.0</code> and
          open the console by this computer’s network address, or give <code>--public-url</code>.
        </p>
      )}
      <div class="row">
        <Action look={joinCode ? undefined : "primary"} task={() => setCode(randomCode())}>
          {joinCode ? "Change the code" : "Make a join code"}
        </Action>
        {joinCode && (
          <Action task={() => setCode(null)} done="Nobody can join by code now.">
            Remove it
          </Action>
        )}
      </div>
    </Card>
  );
}

export function PersonalLinks(): JSX.Element {
  const { inClass } = useScope();
  const address = useLearnersAddress();
  const [links, setLinks] = useState<readonly string[]>([]);
  async function make({ learners = "" }: Record<string, string>): Promise<void> {
    const made: string[] = [];
    for (const learner of new Set(
      learners
        .split("\n")
        .map((line) => line.replaceAll("\t", " ").trim())
        .filter(Boolean),
    )) {
      const { path } = await call("POST /v1/links", { query: inClass, body: { learner } });
      made.push(`${learner}\t${address}${path}`);
    }
    setLinks(made);
  }
  return (
    <Card
      title="A link for each learner"
      about="Each acts for its learner alone, on any device. Revoking the class’s “links” key ends them all"
    >
      <Form submit="Make links" task={make}>
        <label class="whole">
          Learners’ names or ids, one a line
          <textarea name="learners" rows={3} required />
        </label>
      </Form>
      {links.length > 0 && (
        <CopyField label="The learners’ links" text={links.join("\n")} rows={Math.min(LINK_ROWS, links.length + 1)} />
      )}
    </Card>
  );
}

export function Invitation(): JSX.Element {
  const invitation = useRoute("GET /v1/invitation", { query: useScope().inClass });
  const address = useLearnersAddress();
  return (
    <Card
      title="Invitation"
      about="Lets anyone in as a guest, until the server next stops"
      tools={
        invitation.data && (
          <a class="button" href={`.${invitation.data.path}`} target="_blank" rel="noreferrer">
            Try the game
          </a>
        )
      }
    >
      <Await from={invitation}>{({ path }) => <CopyField label="The invitation" text={address + path} />}</Await>
    </Card>
  );
}
