import type { JSX } from "preact";
import { useState } from "preact/hooks";
import type { Remarks } from "../../../server/api/course-file.ts";
import { originInWords } from "../../../server/api/course-origin.ts";
import type { Item } from "../../../src/course/model.ts";
import { call, useRoute } from "../api.ts";
import { useScope } from "../context.ts";
import { count, dateAndTime, plural } from "../format.ts";
import { Action, announce } from "../parts/actions.tsx";
import { Card, Scroller } from "../parts/layout.tsx";
import { useOffsets } from "../parts/pager.tsx";
import { Table } from "../parts/table.tsx";
import { Preview, type Upload } from "./preview.tsx";
import { RemarkItems } from "./remark-items.tsx";

const ON_A_PAGE = 5;
const EVERY_MS = 5000;

export function CourseCard(): JSX.Element {
  const { record, items } = useScope();
  const { title, version, time } = record.course;
  const [upload, setUpload] = useState<Upload>();
  async function choose({ currentTarget: input }: { currentTarget: HTMLInputElement }): Promise<void> {
    const [file] = input.files!;
    if (!file) return;
    // A browser refuses to send a file that has been saved since it was chosen, and ignores choosing it again.
    const bytes = await file.arrayBuffer().catch(() => announce("That file cannot be read. Choose it again."));
    input.value = "";
    if (bytes) setUpload({ name: file.name, bytes: new Blob([bytes]) });
  }
  return (
    <Card
      title="Course"
      about={`${title}, version ${version} of ${dateAndTime(time)}, ${originInWords(record.course)}`}
    >
      <label>
        Word list or question bank (Excel, CSV, Anki, Quizlet, Moodle, YAML). You see what was understood before
        anything changes
        <input type="file" onChange={choose} />
      </label>
      {upload && <Preview upload={upload} onClose={() => setUpload(undefined)} />}
      <Items key={version} items={[...items.values()]} />
      <Versions />
    </Card>
  );
}

function Items({ items }: { items: readonly Item[] }): JSX.Element {
  const paging = useOffsets("items", ON_A_PAGE);
  const { offset, limit } = paging.window;
  return (
    <>
      <Table
        label="Items of the course"
        rows={items.slice(offset, offset + limit)}
        keyOf={({ id }) => id}
        columns={[
          { title: "Asked", cell: ({ prompt }) => prompt },
          { title: "Accepted", cell: ({ answers }) => answers.join(" / ") },
          { title: "Topic", look: "extra", cell: ({ topic }) => topic },
          { title: "Level", look: "end", cell: ({ level }) => level },
        ]}
      />
      {paging.pager(items.length)}
    </>
  );
}

function FileRemarks({ problems, notes, more }: Remarks): JSX.Element | null {
  if (problems.length + notes.length === 0) return null;
  return (
    <>
      <h3>Remarks on the file</h3>
      <Scroller label="Remarks on the course’s file" tall>
        <ul class="notice warn">
          <RemarkItems remarks={[...problems, ...notes]} withFlags />
          {more > 0 && <li>And {count(more)} more, which “tutorbridge check” lists.</li>}
        </ul>
      </Scroller>
    </>
  );
}

function Versions(): JSX.Element | null {
  const { inClass, record } = useScope();
  const paging = useOffsets("versions", ON_A_PAGE);
  const history = useRoute("GET /v1/course/versions", { query: { ...inClass, ...paging.window } }, EVERY_MS).data;
  if (!history) return null;
  const { versions, total, file } = history;
  const restore = (version: number): Promise<unknown> =>
    call("POST /v1/course/versions/:version/restore", { params: { version }, query: { ...inClass, replaces: total } });
  return (
    <>
      {file?.problem && (
        <p class="notice warn">
          {file.path} is not being taught as it stands. {file.problem}
        </p>
      )}
      {file && !file.problem && record.course.source !== "file" && (
        <p class="muted">{file.path} takes over again if you change it.</p>
      )}
      {file?.remarks && (file.problem || record.course.source === "file") && <FileRemarks {...file.remarks} />}
      {total > 1 && (
        <>
          <h3>Versions</h3>
          <Table
            label="Versions of the course"
            rows={versions}
            keyOf={({ version }) => version}
            isMarked={({ version }) => version === total}
            columns={[
              { title: "Version", cell: ({ version }) => version },
              { title: "Since", look: "extra", cell: ({ time }) => dateAndTime(time) },
              {
                title: "Course",
                cell: (each) => `${each.title}, ${plural(each.items, "item")}, ${originInWords(each)}`,
              },
              {
                title: "Taught",
                look: "end",
                cell: ({ version, title, items }) =>
                  version === total ? (
                    <span class="tag good">Now</span>
                  ) : (
                    <Action
                      look="small"
                      task={() => restore(version)}
                      done={`Teaching ${title} again.`}
                      confirm={{
                        title: `Return to version ${version}?`,
                        consequence: `The class is taught ${title} again, with ${plural(items, "item")}. Learners get back the progress that they had on them.`,
                        verb: "Return to it",
                      }}
                    >
                      Return…
                    </Action>
                  ),
              },
            ]}
          />
          {paging.pager(total)}
        </>
      )}
    </>
  );
}
