import type { JSX } from "preact";
import { useState } from "preact/hooks";
import type { ResultOf } from "../../../server/api/calls.ts";
import { call } from "../api.ts";
import { useScope } from "../context.ts";
import { plural } from "../format.ts";
import { Form } from "../parts/actions.tsx";
import { Card, Scroller } from "../parts/layout.tsx";
import { useOffsets } from "../parts/pager.tsx";
import { Table } from "../parts/table.tsx";

const ON_A_PAGE = 5;

export function CourseUpload(): JSX.Element {
  const { inClass, record, items } = useScope();
  const [result, setResult] = useState<ResultOf<"PUT /v1/course">>();
  const paging = useOffsets("items", ON_A_PAGE);
  const { offset, limit } = paging.window;
  const remarks = [...(result?.problems ?? []), ...(result?.notes ?? [])];
  async function upload({ file: chosen, ...options }: Record<string, string>): Promise<void> {
    const file = chosen as unknown as File;
    setResult(undefined);
    setResult(await call("PUT /v1/course", { query: { ...inClass, ...options, file: file.name }, file }));
    paging.restart();
  }
  return (
    <Card
      title="Course"
      about={`${record.course.title}, version ${record.course.version}. A new file replaces it; learners keep their progress on the words that stay`}
    >
      <Form submit="Upload" task={upload}>
        <label class="whole">
          Word list or question bank (Excel, CSV, Anki, Quizlet, Moodle, YAML)
          <input name="file" type="file" required />
        </label>
        <details class="whole">
          <summary>If the file is misread</summary>
          <div class="fields">
            <label>
              Columns
              <input name="columns" placeholder="meaning,term,-,example" />
            </label>
            <label>
              Separator
              <input name="separator" placeholder=";" />
            </label>
            <label class="inline whole">
              <input name="headings" type="checkbox" value="true" />
              Section headings are topics
            </label>
            <label class="inline whole">
              <input name="strictAccents" type="checkbox" value="true" />A missing accent is wrong
            </label>
          </div>
        </details>
        <label>
          Language taught
          <input name="language" placeholder="French, es…" />
        </label>
        <label>
          The tutor speaks
          <select name="phrases">
            <option value="">As the file says</option>
            <option value="en">English</option>
            <option value="fr">French</option>
          </select>
        </label>
      </Form>
      {result && (
        <p class="notice good" role="status">
          Now teaching {result.title}: {plural(result.items, "item")}.
        </p>
      )}
      {remarks.length > 0 && (
        <Scroller label="Remarks on the file" tall>
          <ul class="notice warn">
            {remarks.map(({ line, message }) => (
              <li key={`${line} ${message}`}>
                Line {line}: {message}
              </li>
            ))}
          </ul>
        </Scroller>
      )}
      <Table
        label="Items of the course"
        rows={[...items.values()].slice(offset, offset + limit)}
        keyOf={({ id }) => id}
        columns={[
          { title: "Asked", cell: ({ prompt }) => prompt },
          { title: "Accepted", cell: ({ answers }) => answers.join(" / ") },
          { title: "Topic", look: "extra", cell: ({ topic }) => topic },
          { title: "Level", look: "end", cell: ({ level }) => level },
        ]}
      />
      {paging.pager(items.size)}
    </Card>
  );
}
