import { basename, dirname } from "node:path";
import { z } from "zod";
import { Refusal } from "../../../src/support/refusal.ts";
import { parseAddress, scriptAddress } from "../../kit/address.ts";
import { keyForScripts } from "../../kit/key.ts";
import { buildKit, DEFAULT_PORCH, type KitOrder, parsePosition, scriptsOf } from "../../kit/kit.ts";
import { readAddress } from "../../store/address.ts";
import { wholeMedia } from "../../store/media-files.ts";
import { inClass, route } from "../route.ts";

export const downloadKitFile = route({
  method: "get",
  path: "/v1/kit/:file",
  summary: "One file of the in-world kit. The script and the house hold the world key",
  params: z.object({ file: z.enum(["tutor.lsl", "hud.lsl", "house.oar", "hud.iar", "README.txt"]) }),
  query: inClass.extend({
    address: z.string().optional().describe("The server as the simulator reaches it"),
    key: z.string().optional().describe("A world key's name or id. By default, the class's latest"),
    at: z.string().optional().describe("The middle of the house's porch, as x,y,z"),
  }),
  produces: "application/octet-stream",
  async handle({ params: { file }, query }, { journal, courses, database }, { access: { keys } }): Promise<Response> {
    const { path: courseFile } = courses.current(query.class);
    const order: KitOrder = {
      course: journal.classroom(query.class).course.course,
      courseFolder: courseFile === null ? undefined : dirname(courseFile),
      readMedia: async (address: string) => wholeMedia(database, basename(address)),
      address: query.address ? parseAddress(query.address) : scriptAddress(readAddress(database)),
      secret: keyForScripts(keys.usable(), query.class, query.key).secret,
      porch: query.at ? parsePosition(query.at) : DEFAULT_PORCH,
      withSounds: file !== "README.txt",
    };
    const content = file === "tutor.lsl" || file === "hud.lsl" ? scriptsOf(order)[file] : await builtFile(order, file);
    const type = /\.[io]ar$/.test(file) ? "application/gzip" : "text/plain; charset=utf-8";
    return new Response(content, {
      headers: {
        "Content-Type": type,
        "Content-Disposition": `attachment; filename="${file}"`,
        "Cache-Control": "no-store",
      },
    });
  },
});

export const listRefusedObjects = route({
  method: "get",
  path: "/v1/objects/refused",
  summary: "Objects whose script's key was refused since the server started",
  handle: (_input, _core, { transports }) => ({ refused: transports.refusedObjects.all() }),
});

async function builtFile(order: KitOrder, name: string): Promise<Uint8Array<ArrayBuffer>> {
  const { files, notes } = await buildKit(order);
  const file = files.find((each) => each.name === name);
  if (!file) throw new Refusal("too_large", notes.at(-1)!);
  return new Uint8Array(file.content);
}
