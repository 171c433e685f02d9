import { fillScript } from "../../server/kit/script.ts";
import { LOCALES } from "../../src/locales/index.ts";
import { startBridge, WORLD_KEY } from "../server/harness.ts";
import { loggedEvents } from "./log.ts";
import { Region } from "./world/region.ts";

/** A real server, and a simulated region whose objects run lsl/tutor.lsl as the kit fills it in. */
export async function openClassroom(platform, options = {}) {
  const region = new Region(platform);
  const clock = () => Math.round((region.epoch + region.now) * 1000);
  const room = {
    region,
    bridge: await startBridge({ clock, ...options }),
    script: (settings) =>
      fillScript({ address: room.bridge.url, secret: WORLD_KEY, phrases: LOCALES.en.world, ...settings }),
    /** Rezzes an object, and waits for it to have greeted the server. */
    async rez(properties, settings) {
      const prim = region.rez(room.script(settings), properties);
      await region.run(2);
      return prim;
    },
    async restart(changes) {
      room.bridge = await room.bridge.restart(changes);
    },
    events: (type) => loggedEvents(room.bridge.services.core.log).filter((event) => !type || event.type === type),
  };
  return room;
}

/** A course of ready-made questions. Without `choices` the answer is typed. */
export function questionCourse(...questions) {
  const items = questions.map(({ prompt, answer = "oui", choices }, index) => ({
    id: `q${index}`,
    object: `station ${index}`,
    prompt,
    answers: [answer],
    level: 1,
    question: { parts: [{ answers: [answer], choices, keepOrder: true }] },
  }));
  return { title: "Questions", language: "fr", phrases: "en", items };
}
