// The same tutor in a Colyseus room, as its documentation would have it: a handler for each message, which
// validates it, steps, commits with prepared statements and replies. It neither removes repeats nor trains.
import { join } from "node:path";
import { Room, Server } from "@colyseus/core";
import { WebSocketTransport } from "@colyseus/ws-transport";
import Sqlite from "better-sqlite3";
import { readCourseFile } from "../../dist/server/importers/read.js";
import { startingPolicy } from "../../dist/src/policies/policy.js";
import { eventSchema } from "../../dist/src/protocol/events.js";
import { School } from "../../dist/src/tutor/school.js";

const [courseFile, folder] = process.argv.slice(2);
const database = new Sqlite(join(folder, "log.db"));
database.pragma("journal_mode = WAL");
database.pragma("synchronous = FULL");
database.exec("CREATE TABLE log (seq INTEGER PRIMARY KEY, time, event, decisions, commands)");
const append = database.prepare("INSERT INTO log VALUES (?, ?, ?, ?, ?)");

const { course } = await readCourseFile(courseFile, {});
const school = new School();
const numbers = new Map();
let seq = 1;
const opening = { type: "open-class", seed: 1, course, version: 1, policy: startingPolicy("default") };
school.instruct("main", opening, { seq, time: Date.now() });

class TutorRoom extends Room {
  autoDispose = false;

  onCreate() {
    this.onMessage("event", (client, message) => {
      const event = eventSchema.parse(message);
      if (!numbers.has(event.learner)) numbers.set(event.learner, numbers.size + 1);
      const time = Date.now();
      const { decisions, commands } = school.step("main", numbers.get(event.learner), { seq: ++seq, time, event });
      append.run(seq, time, JSON.stringify(event), JSON.stringify(decisions), JSON.stringify(commands));
      client.send("reply", { id: event.id, commands });
    });
  }
}

const transport = new WebSocketTransport();
const server = new Server({ transport, greet: false });
server.define("tutor", TutorRoom);
await server.listen(0, "127.0.0.1");
console.log(`listening on http://127.0.0.1:${transport.server.address().port}`);
