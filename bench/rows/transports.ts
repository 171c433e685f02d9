import { existsSync } from "node:fs";
import { BUILT_IN_COURSE } from "../../server/importers/read.ts";
import { packagePath } from "../../server/support/package-root.ts";
import { type OpenChannel, overHttp, overLsl, overWebSocket } from "../channels.ts";
import { type Contender, compare, printRatio } from "../measure.ts";
import { scratchFolder, startProcess, startTutorbridge } from "../processes.ts";
import { type Workload, workloadOf } from "../workload.ts";

export async function webSocket(): Promise<void> {
  const workload = await workloadOf(BUILT_IN_COURSE);
  const [ours, echo, colyseus] = await compare([
    { label: "Tutorbridge", server: await startTutorbridge(workload.file), open: overWebSocket, workload },
    {
      label: "ws echo",
      server: await startProcess(packagePath("bench/servers/ws-echo.ts"), []),
      open: overWebSocket,
      workload,
    },
    ...(await colyseusIfInstalled(workload)),
  ]);
  printRatio("CPU per event, over the echo's", ours!.cpuMicroseconds / echo!.cpuMicroseconds, { atMost: 4 });
  if (colyseus) printRatio("events per second, over Colyseus's", ours!.perSecond / colyseus.perSecond, { atLeast: 4 });
  else console.log("  Colyseus was left out. To add it: npm install --prefix bench/colyseus");
}

export function http(): Promise<void> {
  return againstHono(overHttp, overHttp);
}

export function lsl(): Promise<void> {
  return againstHono(overLsl(false), overLsl(true));
}

async function againstHono(open: OpenChannel, openEcho: OpenChannel): Promise<void> {
  const workload = await workloadOf(BUILT_IN_COURSE);
  const [ours, echo] = await compare([
    { label: "Tutorbridge", server: await startTutorbridge(workload.file), open, workload },
    {
      label: "Hono echo",
      server: await startProcess(packagePath("bench/servers/hono-echo.ts"), []),
      open: openEcho,
      workload,
    },
  ]);
  printRatio("CPU per event, over the echo's", ours!.cpuMicroseconds / echo!.cpuMicroseconds, { atMost: 1.5 });
}

async function colyseusIfInstalled(workload: Workload): Promise<Contender[]> {
  if (!existsSync(packagePath("bench/colyseus/node_modules"))) return [];
  const { overColyseus } = await import(new URL("../colyseus/channel.js", import.meta.url).href);
  const server = await startProcess(packagePath("bench/colyseus/server.js"), [workload.file, scratchFolder()]);
  return [{ label: "Colyseus, same tutor", server, open: overColyseus, workload }];
}
