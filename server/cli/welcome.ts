import { invitationPath } from "../api/pages/invitations.ts";
import type { Services } from "../api/services.ts";
import { MAIN_CLASS } from "../live/classes.ts";
import type { Address } from "../store/address.ts";
import { formatTable } from "./output.ts";

/**
 * Where to go next. Any output but a terminal's may end up in a log, so it never gets the admin token, and gets
 * the invitation only where nobody on another machine could use it.
 */
export function welcome(
  { core: { journal }, access }: Services,
  folder: string,
  { host, url, localUrl }: Address,
): string {
  const { title, items } = journal.classroom(MAIN_CLASS).course.course;
  const { isTTY } = process.stdout;
  const isPrivate = url === localUrl && ["127.0.0.1", "::1", "localhost"].includes(host);
  const data = folder === "data" ? "" : ` --data ${/^[\w./-]+$/.test(folder) ? folder : `"${folder}"`}`;
  const rows = [
    ["Course", `${title}, ${items.length} items`],
    ["Play", url + (isTTY || isPrivate ? invitationPath(access, MAIN_CLASS) : "/play")],
    [
      "Console",
      isTTY ? `${url}/console#token=${access.adminToken}` : `for its link, run: npx tutorbridge links${data}`,
    ],
    ["In-world", `for the script and the house, run: npx tutorbridge kit${data}`],
  ];
  return formatTable(rows.map((row) => ["", ...row]));
}
