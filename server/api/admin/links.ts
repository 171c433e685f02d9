import { and, count, eq } from "drizzle-orm";
import { z } from "zod";
import { PROTOCOL_LIMITS } from "../../../src/protocol/limits.ts";
import type { WorldKey } from "../../access/caller.ts";
import { learnerToken } from "../../access/links.ts";
import { newSecret } from "../../access/secrets.ts";
import { isGuest } from "../../live/enrolments.ts";
import { isEnrolledIn } from "../../log/people.ts";
import { holdsInName, person, shownName } from "../../reports/insights/roster.ts";
import { learners } from "../../store/schema.ts";
import { invitationPath } from "../pages/invitations.ts";
import { inClass, paged, route } from "../route.ts";

function linkOf(key: WorldKey, { id, code }: { id: string; code: string | null }) {
  const token = learnerToken(key, id, code!);
  return { learner: id, code: code!, token, path: `/play#token=${token}` };
}

export const listLinks = route({
  method: "get",
  path: "/v1/links",
  summary: "Each learner's personal code and link to the browser game, by name",
  query: paged.extend({
    search: z.string().optional().describe("Part of a name or id"),
    learner: z.string().optional(),
  }),
  async handle({ query }, { database, journal }, { access: { keys } }) {
    await journal.settle();
    const isWanted = and(
      isEnrolledIn(query.class),
      holdsInName(query.search),
      query.learner === undefined ? undefined : eq(learners.id, query.learner),
    );
    const { code, named, answers, lastAt } = learners;
    const rows = database
      .select({ ...person, code, named, answers, lastAt })
      .from(learners)
      .where(isWanted)
      .orderBy(shownName, learners.number)
      .limit(query.limit)
      .offset(query.offset)
      .all();
    const key = rows.length > 0 ? await keys.forLinks(query.class) : undefined;
    return {
      links: rows.map((row) => ({
        ...linkOf(key!, row),
        name: row.name,
        guest: isGuest(row),
        answers: row.answers,
        lastAt: row.lastAt,
      })),
      total: database.select({ total: count() }).from(learners).where(isWanted).get()!.total,
    };
  },
});

export const makeLink = route({
  method: "post",
  path: "/v1/links",
  summary: "The personal code and link of the learner with this id, who is enrolled if they are new",
  query: inClass,
  body: z.object({
    learner: z.string().min(1).max(PROTOCOL_LIMITS.nameCharacters),
    renew: z.boolean().default(false).describe("End their present code and link"),
  }),
  async handle({ query, body: { learner, renew } }, { committer, enrolments }, { access: { keys }, transports }) {
    const key = await keys.forLinks(query.class);
    const code = await committer.write(() => {
      if (renew) enrolments.renewCodes(query.class, enrolments.get(learner, query.class).number);
      else if (!enrolments.find(learner, query.class)) enrolments.add(learner, query.class, undefined);
      return keys.codeOf(key, learner)!;
    });
    if (renew) transports.sockets.turnAway();
    return linkOf(key, { id: learner, code });
  },
});

export const showInvitation = route({
  method: "get",
  path: "/v1/invitation",
  summary: "A link to the browser game that lets anyone into a class as a guest",
  query: inClass,
  handle: ({ query }, { classes }) => ({ path: invitationPath(classes.get(query.class)) }),
});

export const renewInvitation = route({
  method: "post",
  path: "/v1/invitation",
  summary: "Replace a class's invitation. Those who came by the old one stay",
  query: inClass,
  async handle({ query }, { committer, classes }) {
    await committer.write(() => classes.update(query.class, { invitation: newSecret() }));
    return { path: invitationPath(classes.get(query.class)) };
  },
});
