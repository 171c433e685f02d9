import { z } from "zod";
import { PROTOCOL_LIMITS } from "../../../src/protocol/limits.ts";
import { learnerToken } from "../../access/links.ts";
import { inClass, route } from "../route.ts";

export const listKeys = route({
  method: "get",
  path: "/v1/keys",
  summary: "World keys in use, with their secrets, and those revoked",
  handle: (_input, _core, { access: { keys } }) => ({ keys: keys.usable(), revoked: keys.revoked() }),
});

export const makeKey = route({
  method: "post",
  path: "/v1/keys",
  summary: "Make a world key, for one class or for any",
  body: z.object({ name: z.string().trim().min(1).max(60), class: z.string().optional() }),
  handle: ({ body }, { classes }, { access: { keys } }) =>
    keys.create(body.name, body.class === undefined ? null : classes.get(body.class).id),
});

export const revokeKey = route({
  method: "delete",
  path: "/v1/keys/:key",
  summary: "Revoke a key at once, with its open sockets and the learners' links made from it",
  params: z.object({ key: z.string().describe("Its id or name") }),
  async handle({ params }, _core, { access: { keys } }) {
    await keys.revoke(params.key);
    return { revoked: params.key };
  },
});

export const makeLink = route({
  method: "post",
  path: "/v1/links",
  summary: "Make a link to the browser game that acts for one learner alone",
  query: inClass,
  body: z.object({ learner: z.string().min(1).max(PROTOCOL_LIMITS.nameCharacters) }),
  async handle({ query, body: { learner } }, { classes }, { access: { keys } }) {
    const token = learnerToken(await keys.forLinks(classes.get(query.class).id), learner);
    return { learner, token, path: `/play#token=${token}` };
  },
});
