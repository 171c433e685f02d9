#!/usr/bin/env node
import { readFileSync } from "node:fs";
import { Command } from "commander";
import { packagePath } from "../support/package-root.ts";

// Loaded on demand, so that a command starts without the libraries of the others.
const COMMANDS: Record<string, () => Promise<{ command: Command }>> = {
  serve: () => import("./serve.ts"),
  links: () => import("./links.ts"),
  check: () => import("./check.ts"),
  init: () => import("./init.ts"),
  kit: () => import("./kit.ts"),
  doctor: () => import("./doctor.ts"),
  keys: () => import("./keys.ts"),
  train: () => import("./train.ts"),
  evaluate: () => import("./evaluate.ts"),
  policy: () => import("./policy.ts"),
  replay: () => import("./replay.ts"),
  export: () => import("./export.ts"),
  simulate: () => import("./simulate.ts"),
  experiment: () => import("./experiment.ts"),
  backup: () => import("./backup.ts"),
  forget: () => import("./forget.ts"),
};

const { description, version } = JSON.parse(readFileSync(packagePath("package.json"), "utf8"));
const program = withOneLineErrors(new Command("tutorbridge").description(description).version(version));

function withOneLineErrors(command: Command): Command {
  for (const subcommand of command.commands) withOneLineErrors(subcommand);
  return command.configureOutput({ outputError: (text, write) => write(`${text.trim().replaceAll("\n", " ")}\n`) });
}

const asked = process.argv[2] ?? "";

process.stdout.on("error", (error: NodeJS.ErrnoException) => {
  // Lessons go on without their output. For other commands, a reader such as `head` closing early is no failure.
  if (asked !== "serve") process.exit(error.code === "EPIPE" ? 0 : 1);
});

try {
  for (const load of Object.hasOwn(COMMANDS, asked) ? [COMMANDS[asked]!] : Object.values(COMMANDS)) {
    program.addCommand(withOneLineErrors((await load()).command));
  }
  await program.parseAsync();
} catch (error) {
  console.error(`error: ${error instanceof Error ? error.message : error}`);
  process.exitCode = 1;
}
