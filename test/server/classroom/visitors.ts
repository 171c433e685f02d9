import { parse } from "csv-parse/sync";
import { player } from "../../words.ts";
import { ADMIN_TOKEN } from "../harness.ts";

export const knock = async ({ call }, body) => (await call("POST", "/play/guests", "", body)).body;
export const invitationOf = async ({ admin }, query = "") =>
  (await admin("GET", `/v1/invitation${query}`)).path.split("=")[1];

let visits = 0;

/** Plays as the holder of a link does. */
export async function holderOf(bridge, token, options = {}) {
  const house = async (query = "") => (await bridge.call("GET", `/play/house${query}`, token)).body;
  const { learner: id, code } = await house();
  const visit = ++visits;
  const send = (event) => bridge.send({ ...event, id: `${visit} ${event.id}` }, token);
  return Object.assign(player(send, id, options), { id, code, token, house });
}

export async function guest(bridge, name, options = {}) {
  const { token } = await knock(bridge, { invitation: await invitationOf(bridge), name, namesake: true });
  return holderOf(bridge, token, options);
}

/** Adds names to a class, and gives a player for each. */
export async function listed(bridge, names, query = "") {
  const { learners } = await bridge.admin("POST", `/v1/learners${query}`, { names });
  const holders = [];
  for (const { id } of learners)
    holders.push(await holderOf(bridge, (await bridge.admin("POST", `/v1/links${query}`, { learner: id })).token));
  return holders;
}

export async function exported({ url }, path) {
  return (await fetch(`${url}/v1/exports/${path}`, { headers: { Authorization: `Bearer ${ADMIN_TOKEN}` } })).text();
}

export const gradebook = async (bridge, query = "") =>
  parse(await exported(bridge, `gradebook${query}`), { columns: true, bom: true });
export const said = ({ commands }) => commands.map(({ text }) => text).join("\n");
