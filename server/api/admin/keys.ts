import { z } from "zod";
import { isForLinks, LINKS_KEY_PREFIX } from "../../access/keys.ts";
import { newSecret } from "../../access/secrets.ts";
import { route } from "../route.ts";

export const listKeys = route({
  method: "get",
  path: "/v1/keys",
  summary: "World keys in use, with their secrets, and those revoked",
  handle: (_input, _core, { access: { keys } }) => ({
    keys: keys.usable().map((key) => ({ ...key, forLinks: isForLinks(key) })),
    revoked: keys.revoked(),
  }),
});

export const makeKey = route({
  method: "post",
  path: "/v1/keys",
  summary: "Make a world key, for one class or for any",
  body: z.object({
    name: z
      .string()
      .trim()
      .min(1)
      .max(60)
      .refine((name) => !name.startsWith(LINKS_KEY_PREFIX), "such names are kept for learners' links"),
    class: z.string().optional(),
  }),
  handle: ({ body }, { classes }, { access: { keys } }) =>
    keys.create(body.name, body.class === undefined ? null : classes.get(body.class).id),
});

export const revokeKey = route({
  method: "delete",
  path: "/v1/keys/:key",
  summary: "Revoke a key at once, with its open sockets and the learners' links made from it",
  params: z.object({ key: z.string().describe("Its id or name") }),
  async handle({ params }, { classes, enrolments }, { access: { keys } }) {
    await keys.revoke(params.key, (key) => {
      if (!isForLinks(key)) return;
      // Either would give a new link to whoever held an old one.
      enrolments.renewCodes(key.classId!);
      classes.update(key.classId!, { invitation: newSecret() });
    });
    return { revoked: params.key };
  },
});
