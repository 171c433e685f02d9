import type { JSX } from "preact";
import { randomCode } from "../../../server/access/codes.ts";
import { searchOf } from "../../../server/api/calls.ts";
import { call, useRoute } from "../api.ts";
import { useScope } from "../context.ts";
import { Action } from "../parts/actions.tsx";
import { CopyField, useLearnersAddress } from "../parts/copy.tsx";
import { Await, Card } from "../parts/layout.tsx";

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

export function Invitation(): JSX.Element {
  const { inClass } = useScope();
  const invitation = useRoute("GET /v1/invitation", { query: inClass });
  const address = useLearnersAddress();
  return (
    <Card
      title="Invitation"
      about="Anyone who has it can give their name and join as a guest"
      tools={
        invitation.data && (
          <a class="button" href={`.${invitation.data.path}`} target="_blank" rel="noreferrer">
            Try the game
          </a>
        )
      }
    >
      <Await from={invitation}>{({ path }) => <CopyField label="The invitation" text={address + path} />}</Await>
      <div class="row">
        <Action
          task={() => call("POST /v1/invitation", { query: inClass })}
          done="The invitation is a new one."
          confirm={{
            title: "Replace the invitation?",
            consequence: "The old one lets nobody in after this. Those who came by it stay.",
            verb: "Replace it",
          }}
        >
          Replace…
        </Action>
      </div>
    </Card>
  );
}

export function ReachWarning(): JSX.Element | null {
  const address = useLearnersAddress();
  if (!/^https?:\/\/(127\.|localhost|\[::1\])/.test(address)) return null;
  return (
    <p class="notice warn">
      Links to {address} work on this computer only. For other devices, the server has to be started for the network,
      and this console opened by the computer’s network address. The manual’s “Installing and operating” shows how.
    </p>
  );
}
