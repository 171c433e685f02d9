import { followedFile } from "../api/course-file.ts";
import { originInWords } from "../api/course-origin.ts";
import { invitationPath } from "../api/pages/invitations.ts";
import type { Services } from "../api/services.ts";
import { MAIN_CLASS } from "../live/classes.ts";
import { type Address, isPrivate } from "../store/address.ts";
import { formatTable } from "./output.ts";

/**
 * Where to go next. Any output but a terminal's may end up in a log, so it never gets the admin token, and gets only an
 * invitation that nobody on another machine can use.
 */
export function welcome({ core, access }: Services, folder: string, address: Address): string {
  const [course, file] = [core.courses.current(MAIN_CLASS), followedFile(core)];
  const { url } = address;
  const { isTTY } = process.stdout;
  const data = folder === "data" ? "" : ` --data ${/^[\w./-]+$/.test(folder) ? folder : `"${folder}"`}`;
  const invitation = invitationPath(core.classes.get(MAIN_CLASS), isTTY ? "anywhere" : "local");
  const rows = [
    ["Course", `${course.title}, ${course.items} items, ${originInWords(course)}`],
    ...(file && course.source !== "file" ? [["", `${file.path} takes over again when you change it`]] : []),
    ["Play", url + (isTTY || isPrivate(address) ? invitation : "/play")],
    [
      "Console",
      isTTY ? `${url}/console#token=${access.adminToken}` : `for its link, run: npx tutorbridge links${data}`,
    ],
    ["In-world", `for the script and the house, run: npx tutorbridge kit${data}`],
  ];
  return formatTable(rows.map((row) => ["", ...row]));
}
