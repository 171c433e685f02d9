import { spawnSync } from "node:child_process";
import { copyFileSync, mkdirSync, readdirSync, readFileSync, writeFileSync } from "node:fs";
import { join, relative } from "node:path";
import { expect, test } from "vitest";
import { packagePath } from "../server/support/package-root.ts";
import { temporaryFolder } from "./server/harness.ts";

/** From the top down. Folders that share a floor import none of each other. */
const FLOORS = [
  ..."cli api transports kit,reports,importers live log access store support"
    .split(" ")
    .map((floor) => floor.split(",").map((name) => `server/${name}`)),
  ..."research training tutor policy knowledge course languages locales client protocol support"
    .split(" ")
    .map((name) => [`src/${name}`]),
];

/** The paths of the files that the linter refuses. */
function refused(files) {
  const folder = temporaryFolder();
  copyFileSync(packagePath("biome.json"), join(folder, "biome.json"));
  for (const [path, source] of Object.entries(files)) {
    mkdirSync(join(folder, path, ".."), { recursive: true });
    writeFileSync(join(folder, path), source);
  }
  const args = [
    packagePath("node_modules/@biomejs/biome/bin/biome"),
    "lint",
    "--vcs-enabled=false",
    "--reporter=github",
    "--max-diagnostics=none",
    ".",
  ];
  const { stdout } = spawnSync(process.execPath, args, { cwd: folder, encoding: "utf8" });
  return Object.keys(files).filter((path) => stdout.includes(`${path},`));
}

test("every folder is on a floor, and the linter lets it import only from those below", () => {
  const floorOf = new Map(FLOORS.flatMap((folders, floor) => folders.map((folder) => [folder, floor])));
  const folders = ["server", "src"].flatMap((root) => readdirSync(packagePath(root)).map((name) => `${root}/${name}`));
  expect(folders.sort()).toEqual([...floorOf.keys(), "src/index.ts"].sort());

  const pairs = [...floorOf.keys()].flatMap((from) =>
    [...floorOf.keys()].filter((to) => to !== from).map((to) => [from, to]),
  );
  const pathOf = ([from, to]) => `${from}/imports-${to.replace("/", "-")}.ts`;
  const sourceOf = ([from, to]) => `export type { Thing } from "${relative(from, to)}/thing.ts";`;
  const upward = pairs.filter(([from, to]) => floorOf.get(to) <= floorOf.get(from));
  expect(refused(Object.fromEntries(pairs.map((pair) => [pathOf(pair), sourceOf(pair)])))).toEqual(upward.map(pathOf));
});

test("the linter refuses a cycle, even of types, and Node's modules in src alone", () => {
  const files = {
    "src/tutor/one.ts": 'import type { Two } from "./two.ts";\nexport type One = Two[];',
    "src/tutor/two.ts": 'import type { One } from "./one.ts";\nexport type Two = { one: One };',
    "src/tutor/io.ts": 'export { readFile } from "node:fs";',
    "src/tutor/late.ts": 'export const limits = await import("../../server/support/limits.ts");',
  };
  expect(refused({ ...files, "server/store/io.ts": files["src/tutor/io.ts"] })).toEqual(Object.keys(files));
});

test("no type's name has two meanings", () => {
  const files = ["src", "server", "web"].flatMap((root) =>
    readdirSync(packagePath(root), { recursive: true }).map((name) => packagePath(root, name)),
  );
  const names = files
    .filter((file) => /\.tsx?$/.test(file))
    .flatMap((file) => readFileSync(file, "utf8").match(/(?<=^(?:export )?(?:interface|type|class) )\w+/gm) ?? []);
  expect(names.length).toBeGreaterThan(300);
  expect(names.filter((name, index) => names.indexOf(name) < index)).toEqual([]);
});
