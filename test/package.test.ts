import { execFileSync, spawn } from "node:child_process";
import { once } from "node:events";
import { mkdirSync, readFileSync, symlinkSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { createInterface } from "node:readline";
import { pathToFileURL } from "node:url";
import { expect, onTestFinished, test } from "vitest";
import { packagePath } from "../server/support/package-root.ts";
import { ADMIN_TOKEN, clientOf, temporaryFolder, WORLD_KEY } from "./server/harness.ts";
import { player } from "./words.ts";

// `npm run test:install` installs for real, which can mean compiling SQLite for some minutes.
const installsForReal = import.meta.env.MODE === "registry";
const { dependencies, bin } = JSON.parse(readFileSync(packagePath("package.json"), "utf8"));
const run = (cwd, program, ...args) => execFileSync(program, args, { cwd, encoding: "utf8", stdio: "pipe" });

function newProject() {
  const project = temporaryFolder();
  writeFileSync(join(project, "package.json"), '{ "type": "module" }');
  return project;
}

function pack(folder) {
  const output = run(packagePath(), "npm", "pack", "--ignore-scripts", "--silent", "--pack-destination", folder);
  return join(folder, output.trim().split("\n").at(-1));
}

/** Unpacks the tarball beside links to the declared dependencies, and to nothing else. */
function unpack(project) {
  const home = join(project, "node_modules/tutorbridge");
  mkdirSync(home, { recursive: true });
  run(home, "tar", "--strip-components=1", "-xzf", pack(project));
  for (const name of Object.keys(dependencies)) {
    mkdirSync(dirname(join(project, "node_modules", name)), { recursive: true });
    symlinkSync(packagePath("node_modules", name), join(project, "node_modules", name));
  }
}

const INSTALLS = installsForReal
  ? {
      tarball: (project) => run(project, "npm", "install", pack(project)),
      "git URL": (project) => run(project, "npm", "install", `git+${pathToFileURL(packagePath())}`),
    }
  : { tarball: unpack };

test.each(Object.entries(INSTALLS))(
  "installed from a %s, everything works outside the checkout",
  { timeout: 900_000 },
  async (_name, install) => {
    const project = newProject();
    install(project);
    const cli = join(project, "node_modules/tutorbridge", bin.tutorbridge);
    const tutorbridge = (...args) =>
      installsForReal
        ? run(project, "npx", "--no", "--", "tutorbridge", ...args)
        : run(project, process.execPath, cli, ...args);
    expect(tutorbridge("--help")).toContain("experiment");
    tutorbridge("init");

    writeFileSync(join(project, "words.csv"), "une lampe,lamp\nun lit,bed\n");
    const env = { ...process.env, TUTORBRIDGE_WORLD_KEY: WORLD_KEY, TUTORBRIDGE_ADMIN_TOKEN: ADMIN_TOKEN };
    const server = spawn(process.execPath, [cli, "serve", "words.csv", "--port", "0"], { cwd: project, env });
    onTestFinished(() => server.kill("SIGKILL"));
    const [line] = await once(createInterface(server.stdout), "line");
    const bridge = clientOf(line.replace("listening on ", ""));

    const learner = player(bridge.send, "one");
    await learner.reachQuiz("lamp");
    expect((await learner.answer("une lampe")).commands[0].correct).toBe(true);
    expect(await bridge.admin("POST", "/v1/policies/train")).toMatchObject({ promoted: false });
    tutorbridge("kit");
    expect(readFileSync(join(project, "kit/tutor.lsl"), "utf8")).toContain(WORLD_KEY);
    for (const path of ["/play", "/console", "/openapi.json"])
      expect((await fetch(bridge.url + path)).status).toBe(200);

    writeFileSync(
      join(project, "use.ts"),
      `import { createBandit, grade } from "tutorbridge";
     import { TutorClient } from "tutorbridge/client";
     const correct: boolean = grade({ expected: "un canapé / un sofa", given: "Un sofa", language: "fr" }).correct;
     // @ts-expect-error: proves that the types were found
     const chosen: string[] = createBandit({ activities: 30, seed: 1 }).choose(3);
     console.log(correct, chosen.length, typeof TutorClient);`,
    );
    run(project, packagePath("node_modules/.bin/tsc"), "--strict", "--skipLibCheck", "--module", "nodenext", "use.ts");
    expect(run(project, process.execPath, "use.js")).toBe("true 3 function\n");
  },
);
