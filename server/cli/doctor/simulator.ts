import { existsSync, readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { Refusal } from "../../../src/support/refusal.ts";
import { exceptionLine, isPrivate } from "../../kit/address.ts";
import { type Diagnosis, listOf } from "./finding.ts";

const SETTING = "OutboundDisallowForUserScriptsExcept";

/** `folder` is an OpenSimulator install, which is only read. Without it, the most that can be said is what to look for. */
export function checkSimulator(address: string, folder: string | undefined): Diagnosis[] {
  const bin = folder === undefined ? undefined : binOf(folder);
  return [...checkFilter(address, bin), ...(bin ? checkRegionNames(bin) : [])];
}

function binOf(folder: string): string {
  const bin = [folder, join(folder, "bin")].find((each) => existsSync(join(each, "OpenSim.ini")));
  if (!bin) throw new Refusal("not_found", `There is no OpenSim.ini in "${folder}" or its bin folder.`);
  return bin;
}

function checkFilter(address: string, bin: string | undefined): Diagnosis[] {
  if (!isPrivate(new URL(address).hostname)) return [];
  const endpoint = exceptionLine(address).split(" = ")[1]!;
  const allowed = bin ? exceptionsIn(readFileSync(join(bin, "OpenSim.ini"), "utf8")) : [];
  if (allowed.includes(endpoint)) return [{ level: "ok", code: "allowed", message: `OpenSim.ini allows ${endpoint}.` }];
  // A range or a host name may cover the address, but only the simulator can tell.
  const isCertain = bin !== undefined && allowed.every((entry) => /^[\d.]+(:\d+)?$/.test(entry));
  return [
    {
      level: isCertain ? "problem" : "warning",
      code: "blocked",
      message: `OpenSimulator blocks ${endpoint} unless OpenSim.ini allows it, and Second Life cannot reach it.`,
      fix: `Put this under [Network] in OpenSim.ini, and restart the simulator:\n${SETTING} = ${[...allowed, endpoint].join("|")}`,
    },
  ];
}

function exceptionsIn(ini: string): string[] {
  const network = ini.split(/^\s*(?=\[)/m).filter((section) => section.startsWith("[Network]"));
  const value = new RegExp(`^\\s*${SETTING}\\s*=\\s*"?([^";\\r\\n]*)`, "m").exec(network.join("\n"))?.[1] ?? "";
  return value.split("|").flatMap((entry) => entry.trim() || []);
}

function checkRegionNames(bin: string): Diagnosis[] {
  const folder = join(bin, "Regions");
  const files = existsSync(folder) ? readdirSync(folder).filter((name) => name.endsWith(".ini")) : [];
  const names = files.flatMap((file) => [...readFileSync(join(folder, file), "utf8").matchAll(/^\s*\[(.+)\]/gm)]);
  const accented = names.map(([, name]) => name!).filter((name) => /[^ -~]/.test(name));
  if (accented.length === 0) return [];
  const message = `OpenSimulator cannot send requests from a region with an accent in its name: ${listOf(accented)}.`;
  return [
    { level: "problem", code: "region_name", message, fix: "Rename it in Regions.ini, and restart the simulator." },
  ];
}
