// The same tutor in a Colyseus room, as its documentation would have it: a handler for each message, which
// validates it, steps, commits with prepared statements and replies. It neither removes repeats nor trains.
import { join } from "node:path";
import { Room, Server } from "@colyseus/core";
import { WebSocketTransport } from "@colyseus/ws-transport";
import Sqlite from "better-sqlite3";
import { readCourseFile } from "../../dist/server/importers/read.js";
import { BUILT_IN_POLICIES } from "../../dist/src/policy/built-in.js";
import { startingPolicy } from "../../dist/src/policy/stored.js";
import { eventSchema } from "../../dist/src/protocol/events.js";
import { newClassroom } from "../../dist/src/training/input.js";
import { explained } from "../../dist/src/tutor/facts.js";
import { inputOf } from "../../dist/src/tutor/input.js";
import { School } from "../../dist/src/tutor/school.js";

const [courseFile, folder] = process.argv.slice(2);
const database = new Sqlite(join(folder, "log.db"));
database.pragma("journal_mode = WAL");
database.pragma("synchronous = FULL");
database.exec("CREATE TABLE log (seq INTEGER PRIMARY KEY, time, event, decisions, commands)");
const append = database.prepare("INSERT INTO log VALUES (?, ?, ?, ?, ?)");

const { course } = await readCourseFile(courseFile, {});
const school = new School(BUILT_IN_POLICIES);
const numbers = new Map();
let seq = 1;
school.classrooms.set("main", newClassroom(course, startingPolicy("default"), 1, BUILT_IN_POLICIES));

class TutorRoom extends Room {
  autoDispose = false;

  onCreate() {
    this.onMessage("event", (client, message) => {
      const event = eventSchema.parse(message);
      if (!numbers.has(event.learner)) numbers.set(event.learner, numbers.size + 1);
      const time = Date.now();
      const input = inputOf(school.classrooms.get("main"), event, { seq: ++seq, time });
      const { step, explanations, commands } = school.serve("main", numbers.get(event.learner), input);
      const decisions = explained(step, explanations);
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
