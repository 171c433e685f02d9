import { mdiAlert, mdiCheckBold, mdiDotsHorizontal, mdiLock, mdiPlay } from "@mdi/js";
import type { JSX } from "preact";
import type { HouseState, Thing } from "../../server/api/pages/house.ts";
import { Icon } from "../shared/icon.tsx";
import { pictureOf } from "./pictures.ts";
import type { TutorConnection } from "./tutor.ts";
import type { Words } from "./words.ts";

const BADGES = {
  new: "",
  taught: mdiDotsHorizontal,
  learning: mdiDotsHorizontal,
  struggling: mdiAlert,
  mastered: mdiCheckBold,
};
const WALL_COLOURS = 6;

interface HouseProps {
  readonly house: HouseState;
  readonly words: Words;
  readonly tutor: TutorConnection;
}

export function HouseView({ onFloor, ...props }: HouseProps & { onFloor: (floor: number) => void }): JSX.Element {
  const { house, words, tutor } = props;
  return (
    <div class="house">
      <div class="roof">
        {house.floors > 1 && (
          <select
            aria-label={words.floor}
            value={house.floor}
            onChange={(event) => onFloor(Number(event.currentTarget.value))}
          >
            {Array.from({ length: house.floors }, (_, floor) => (
              <option key={floor} value={floor}>
                {words.floor} {floor + 1}
              </option>
            ))}
          </select>
        )}
      </div>
      <div class="rooms">
        {house.rooms.map(({ number, topic, touchable, things, locked }) => {
          const title = topic ?? `${words.room} ${number}`;
          return (
            <section key={number} class={`room wall-${number % WALL_COLOURS}`}>
              <div class="sign">
                <h2>{title}</h2>
                {touchable && things.length > 0 && (
                  <button
                    type="button"
                    class="quiet"
                    title={words.practiseRoom}
                    aria-label={`${words.practiseRoom}: ${title}`}
                    onClick={() => tutor.begin({ title, act: { type: "touch", object: title } })}
                  >
                    <Icon path={mdiPlay} />
                  </button>
                )}
              </div>
              <div class="things">
                {things.map((thing, place) => (
                  <ThingView key={place} thing={thing} {...props} />
                ))}
                {locked > 0 && (
                  <p class="thing locked">
                    <span class="picture">
                      <Icon path={mdiLock} />
                    </span>
                    {words.locked(locked)}
                  </p>
                )}
              </div>
            </section>
          );
        })}
      </div>
    </div>
  );
}

function ThingView({ thing, house, words, tutor }: HouseProps & { thing: Thing }): JSX.Element {
  const { object, label, status } = thing;
  const badge = BADGES[status];
  const act = tutor.errand?.act;
  return (
    <button
      type="button"
      class={`thing ${status}${object === house.found?.object ? " found" : ""}`}
      aria-current={act?.type === "touch" && act.object === object}
      aria-label={`${label}, ${words.statuses[status]}`}
      onClick={() => tutor.begin({ title: label, act: { type: "touch", object } })}
    >
      <Picture label={label} />
      {badge && (
        <span class="badge">
          <Icon path={badge} />
        </span>
      )}
      <span class="label">{label}</span>
    </button>
  );
}

export function Picture({ label }: { label: string }): JSX.Element {
  const path = pictureOf(label);
  return (
    <span class="picture" aria-hidden="true">
      {path ? <Icon path={path} /> : <span class="initial">{/[\p{L}\p{N}]/u.exec(label)?.[0]}</span>}
    </span>
  );
}
