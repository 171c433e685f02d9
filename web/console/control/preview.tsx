import type { JSX } from "preact";
import { useEffect, useState } from "preact/hooks";
import type { ResultOf } from "../../../server/api/calls.ts";
import { COLUMN_ROLES, IGNORED_COLUMN, isRepeatable } from "../../../server/importers/column-roles.ts";
import type { ImportOptions } from "../../../server/importers/options.ts";
import { Dialog } from "../../shared/dialog.tsx";
import { call, type Loaded } from "../api.ts";
import { useScope } from "../context.ts";
import { count, inWords, plural } from "../format.ts";
import { Action } from "../parts/actions.tsx";
import { Await, Scroller } from "../parts/layout.tsx";
import { Table } from "../parts/table.tsx";
import { RemarkItems } from "./remark-items.tsx";

export interface Upload {
  readonly name: string;
  readonly bytes: Blob;
}

type Previewed = ResultOf<"POST /v1/course/preview">;
type Understood = NonNullable<Previewed["course"]>;

const SHOWN_ITEMS = 4;
const LANGUAGES = new Intl.DisplayNames("en", { type: "language" });
const ROLES: Readonly<Record<string, string>> = { term: "Term, which is taught", [IGNORED_COLUMN]: "Leave out" };

/** What a file was understood to hold, and the ways to correct that, before it replaces the course. */
export function Preview({ upload, onClose }: { upload: Upload; onClose: () => void }): JSX.Element {
  const { inClass, record } = useScope();
  const [options, setOptions] = useState<ImportOptions>({});
  const [read, setRead] = useState<Loaded<Previewed> & { options?: ImportOptions }>({});
  const asked = { query: { ...inClass, ...options, file: upload.name }, file: upload.bytes };
  useEffect(() => {
    const abort = new AbortController();
    call("POST /v1/course/preview", { ...asked, signal: abort.signal }).then(
      // A wrong correction may leave no columns to correct it by.
      (data) => setRead((before) => ({ data: { ...data, columns: data.columns ?? before.data?.columns }, options })),
      (error) => abort.signal.aborted || setRead({ error }),
    );
    return () => abort.abort();
  }, [options, upload, record.course.version]);
  const teach = (replaces: number): Promise<unknown> =>
    call("PUT /v1/course", { ...asked, query: { ...asked.query, replaces } }).then(onClose);
  return (
    <Dialog title={upload.name} onClose={onClose}>
      <Await from={read}>
        {(reading) => (
          <div class="stack preview" aria-busy={read.options !== options}>
            {reading.course && <Summary course={reading.course} format={reading.format} />}
            <Remarks reading={reading} />
            <Corrections reading={reading} options={options} onChange={(more) => setOptions({ ...options, ...more })} />
            <div class="row">
              {reading.course && read.options === options && (
                <Action
                  look="primary"
                  task={() => teach(reading.course!.replaces)}
                  done={`Now teaching ${reading.course.title}.`}
                >
                  Teach this
                </Action>
              )}
              <button type="button" onClick={onClose}>
                Cancel
              </button>
            </div>
          </div>
        )}
      </Await>
    </Dialog>
  );
}

function Summary({ course, format }: { course: Understood; format: string | undefined }): JSX.Element {
  const { items, added, removed, language } = course;
  return (
    <>
      <p>
        <b>{plural(items.total, "item")}</b>. Read as: {format}. Language taught:{" "}
        <b>{language === "und" ? "not known" : LANGUAGES.of(language)}</b>.
      </p>
      <Table
        label="First items of the file"
        rows={items.first.slice(0, SHOWN_ITEMS)}
        keyOf={({ id }) => id}
        columns={[
          { title: "Learners are given", cell: ({ prompt }) => <bdi>{prompt}</bdi> },
          { title: "They learn to answer", cell: ({ answers }) => <bdi>{answers.join(" / ")}</bdi> },
        ]}
      />
      <p>Staying, with everyone’s progress: {count(items.total - added.total)}</p>
      <Change title="Added" items={added} />
      <Change title="Removed" items={removed} />
    </>
  );
}

function Change({ title, items: { total, first } }: { title: string; items: Understood["added"] }): JSX.Element {
  if (total === 0) return <p>{title}: none</p>;
  return (
    <details>
      <summary>
        {title}: {count(total)}
      </summary>
      <Scroller label={`${title} items`} tall>
        {first.map(({ prompt, answers }) => `${answers[0]} (${prompt})`).join(", ")}
        {total > first.length && `, and ${count(total - first.length)} more`}
      </Scroller>
    </details>
  );
}

function Remarks({ reading: { course, problems, problemTotal, notes } }: { reading: Previewed }): JSX.Element | null {
  if (problems.length + notes.length === 0) return null;
  return (
    <Scroller label="Remarks on the file" tall>
      <ul class={`notice ${course ? "warn" : "bad"}`}>
        <RemarkItems remarks={[...problems, ...notes]} />
        {problemTotal > problems.length && <li>And {count(problemTotal - problems.length)} more.</li>}
      </ul>
    </Scroller>
  );
}

interface CorrectionsProps {
  readonly reading: Previewed;
  readonly options: ImportOptions;
  readonly onChange: (changes: ImportOptions) => void;
}

function Corrections({ reading: { columns = [] }, options, onChange }: CorrectionsProps): JSX.Element {
  const roles = options.columns?.split(",") ?? columns.map(({ role }) => role);
  /** The column that had the role takes this one's, so one choice swaps the two sides. */
  function assign(column: number, role: string): void {
    const swapped = roles.map((other) =>
      other === role && role !== IGNORED_COLUMN && !isRepeatable(role) ? roles[column]! : other,
    );
    onChange({ columns: swapped.with(column, role).join(",") });
  }
  return (
    <>
      <h3>If it is misread</h3>
      <div class="fields">
        {columns.map(({ heading, samples }, column) => (
          <label key={column}>
            <span class="clipped">
              Column {column + 1}: <bdi class="muted">{[heading ?? [], samples].flat().join(", ")}</bdi>
            </span>
            <select value={roles[column]} onChange={(event) => assign(column, event.currentTarget.value)}>
              {[...COLUMN_ROLES, IGNORED_COLUMN].map((role) => (
                <option key={role} value={role}>
                  {ROLES[role] ?? inWords(role)}
                </option>
              ))}
            </select>
          </label>
        ))}
      </div>
      <div class="fields">
        <label>
          Language taught
          <input
            placeholder="French, es…"
            onChange={(event) => onChange({ language: event.currentTarget.value.trim() })}
          />
        </label>
        <label>
          The tutor speaks
          <select
            onChange={(event) =>
              onChange({ phrases: (event.currentTarget.value || undefined) as ImportOptions["phrases"] })
            }
          >
            <option value="">As the file says</option>
            <option value="en">English</option>
            <option value="fr">French</option>
          </select>
        </label>
        <label class="narrow">
          Separator
          <input
            placeholder=";"
            onChange={(event) => onChange({ separator: event.currentTarget.value, columns: undefined })}
          />
        </label>
      </div>
      <label class="inline">
        <input type="checkbox" onChange={(event) => onChange({ headings: event.currentTarget.checked || undefined })} />
        Section headings are topics
      </label>
      <label class="inline">
        <input
          type="checkbox"
          onChange={(event) => onChange({ strictAccents: event.currentTarget.checked || undefined })}
        />
        A missing accent is wrong
      </label>
    </>
  );
}
