import { z } from "zod";
import { commandSchema } from "./commands.ts";

// What a WebSocket carries besides events and their replies.

export const authSchema = z
  .object({ type: z.literal("auth"), token: z.string().describe("A world key, or the token of a learner's link") })
  .describe("The first message of a client that cannot set the Authorization header");

export const readySchema = z
  .object({ type: z.literal("ready"), learner: z.string().optional().describe("The learner of a link") })
  .describe("The answer to `auth`");

export const pushSchema = z
  .object({ type: z.literal("push"), learner: z.string(), commands: z.array(commandSchema) })
  .describe("A teacher's message or a test's result, sent unasked to the socket that the learner used last");

export type Ready = z.infer<typeof readySchema>;
export type Push = z.infer<typeof pushSchema>;

export const CLOSE_CODES = { stopping: 1001, unauthorized: 4401 } as const;
