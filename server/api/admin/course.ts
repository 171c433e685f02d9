import type { Context } from "hono";
import { z } from "zod";
import type { Course, Item } from "../../../src/course/model.ts";
import { COURSE_LIMITS } from "../../../src/course/source/limits.ts";
import { Refusal } from "../../../src/support/refusal.ts";
import { type ImportOptions, importOptionsSchema } from "../../importers/options.ts";
import { describeProblems, type Imported } from "../../importers/read.ts";
import { readCourseApart } from "../../importers/read-apart.ts";
import { MAIN_CLASS } from "../../live/classes.ts";
import type { Core } from "../../live/core.ts";
import type { CourseOrigin } from "../../log/course-versions.ts";
import { storeMedia } from "../../store/media-files.ts";
import { followedFile } from "../course-file.ts";
import { inClass, paged, route, wholeNumber } from "../route.ts";
import { uploadedBytes } from "../upload.ts";

/** Items and problems that a preview spells out. */
const PREVIEWED = 200;

const upload = inClass.extend({
  file: z.string().max(255).default("words.csv").describe("The file's name"),
  ...importOptionsSchema.shape,
});
const replaces = wholeNumber.optional().describe("Be refused unless this version is serving");

async function readUpload(
  context: Context,
  file: string,
  options: ImportOptions,
  withFiles = false,
): Promise<Imported> {
  const bytes = await uploadedBytes(context, COURSE_LIMITS.deckBytes);
  return readCourseApart(bytes, file, options, { signal: context.req.raw.signal, withFiles });
}

async function teach(
  { committer, journal, courses }: Core,
  query: { class: string; replaces?: number },
  course: Course,
  origin: CourseOrigin,
): Promise<number> {
  const serving = (): number => journal.classroom(query.class).course.version;
  await courses.match(query.class, course);
  return committer.write(() => {
    if ((query.replaces ?? serving()) !== serving())
      throw new Refusal("conflict", "The course has changed meanwhile, so nothing was replaced. Look at it again.");
    courses.set(query.class, course, origin);
    return serving();
  });
}

export const showCourse = route({
  method: "get",
  path: "/v1/course",
  summary: "The course that a class is taught, answers included",
  query: inClass,
  handle({ query }, { journal, courses }) {
    const { version, course, slots } = journal.classroom(query.class).course;
    return { version, file: courses.current(query.class).path, course, slots };
  },
});

export const previewCourse = route({
  method: "post",
  path: "/v1/course/preview",
  summary: "What is understood of the file in the body, and what it would add and remove. Changes nothing",
  query: upload,
  uploadBytes: COURSE_LIMITS.deckBytes,
  async handle({ query: { class: classId, file, ...options }, context }, { courses }) {
    const { course, problems, notes = [], format, columns } = await readUpload(context, file, options);
    const reading = {
      format,
      columns,
      problems: problems.slice(0, PREVIEWED),
      problemTotal: problems.length,
      notes: notes.slice(0, PREVIEWED),
    };
    if (!course) return { ...reading, course: null };
    const { against, slots: after } = await courses.match(classId, course);
    const { version, slots, course: serving } = against;
    const [had, has] = [new Set(slots.ofItem), new Set(after)];
    const { title, language, phrases, items } = course;
    const changes = {
      items: excerptOf(items),
      added: excerptOf(items.filter((_, item) => !had.has(after[item]!))),
      removed: excerptOf(serving.items.filter((_, item) => !has.has(slots.ofItem[item]!))),
    };
    return { ...reading, course: { replaces: version, title, language, phrases, ...changes } };
  },
});

function excerptOf(items: readonly Item[]) {
  const first = items.slice(0, PREVIEWED).map(({ id, prompt, answers, topic }) => ({ id, prompt, answers, topic }));
  return { total: items.length, first };
}

export const uploadCourse = route({
  method: "put",
  path: "/v1/course",
  summary: "Replace a class's course with the file in the body. A faulty file changes nothing",
  query: upload.extend({ replaces }),
  uploadBytes: COURSE_LIMITS.deckBytes,
  async handle({ query: { class: classId, file, replaces, ...options }, context }, core) {
    const { course, problems, notes, files } = await readUpload(context, file, options, true);
    if (!course)
      return context.json({ error: { code: "bad_course", message: describeProblems(file, problems) }, problems }, 400);
    await storeMedia(core, files);
    await teach(core, { class: classId, replaces }, course, { source: "upload", name: file });
    return { title: course.title, items: course.items.length, problems, notes };
  },
});

export const listCourseVersions = route({
  method: "get",
  path: "/v1/course/versions",
  summary: "Versions of a class's course, latest first, each with where it came from, and the file that is followed",
  query: paged,
  handle({ query }, core) {
    const rows = core.courses.history(query.class, query.limit, query.offset);
    const file = query.class === MAIN_CLASS ? followedFile(core) : undefined;
    return {
      versions: rows.map(({ classId: _class, seq: _seq, digest: _digest, ...record }) => record),
      total: core.journal.classroom(query.class).course.version,
      file: file ? { path: file.path, problem: file.problem ?? null, remarks: file.remarks ?? null } : null,
    };
  },
});

export const restoreCourse = route({
  method: "post",
  path: "/v1/course/versions/:version/restore",
  summary: "Teach an earlier version again, with the progress that learners had on its items",
  params: z.object({ version: wholeNumber }),
  query: inClass.extend({ replaces }),
  handle: async ({ params, query }, core) => ({
    version: await teach(core, query, ...core.courses.stored(query.class, params.version)),
  }),
});
