import type { JSX } from "preact";
import { Dialog } from "../../shared/dialog.tsx";
import { useRoute } from "../api.ts";
import { useScope } from "../context.ts";
import { CopyField, useLearnersAddress } from "../parts/copy.tsx";
import { Await } from "../parts/layout.tsx";
import { useOffsets } from "../parts/pager.tsx";

const ON_A_PAGE = 1000;
const LINK_ROWS = 4;

/** Everyone's way in: as slips to print and cut apart, and as rows to paste. They are not in sight until asked for. */
export function Slips({ onClose }: { onClose: () => void }): JSX.Element {
  const { inClass, record } = useScope();
  const address = useLearnersAddress();
  const paging = useOffsets("learners", ON_A_PAGE);
  const roster = useRoute("GET /v1/links", { query: { ...inClass, ...paging.window } });
  // A spreadsheet would take such a name for a formula.
  const asCell = (name: string): string => name.replace(/\s+/g, " ").replace(/^[=+\-@"]/, "'$&");
  return (
    <Dialog title="Codes and links" onClose={onClose}>
      <Await from={roster}>
        {({ links, total }) => (
          <>
            <CopyField
              label="The learners’ links"
              rows={LINK_ROWS}
              text={links
                .map(({ learner, name, code, path }) => `${asCell(name ?? learner)}\t${code}\t${address}${path}`)
                .join("\n")}
            />
            <div class="row">
              <button type="button" class="primary" onClick={() => print()}>
                Print slips
              </button>
              {paging.pager(total)}
            </div>
            <ul class="slips">
              {links.map(({ learner, name, code }) => (
                <li key={learner}>
                  <b>
                    <bdi>{name ?? learner}</bdi>
                  </b>
                  <span class="muted">{record.name}</span>
                  <span>{address}/play</span>
                  <code>{code}</code>
                </li>
              ))}
            </ul>
          </>
        )}
      </Await>
    </Dialog>
  );
}
