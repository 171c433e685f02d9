import type { Command } from "../../src/protocol/commands.ts";
import type { DecisionView } from "../reports/decision-views.ts";
import type { SessionStep } from "../reports/session-steps.ts";

const INDENT = " ".repeat(10);

/** One step of a session, for reading in a terminal. */
export function describeStep({ time, event, decisions, commands }: SessionStep): string {
  const said = event.type === "answer" ? event.text : event.type === "touch" ? event.object : undefined;
  const heading = `${new Date(time).toISOString().slice(11, 19)}  ${event.type}${said === undefined ? "" : ` ${JSON.stringify(said)}`}`;
  const last = commands.length - 1;
  const lines = [
    ...commands.slice(0, last).map(describeCommand),
    ...decisions.map(describeDecision),
    ...commands.slice(last).map(describeCommand),
  ];
  return printable([heading, ...lines].join("\n").replaceAll("\n", `\n${INDENT}`));
}

/** What learners type must not reach a terminal as control codes. */
export function printable(text: string): string {
  return text.replace(/[^\P{Cc}\n]/gu, "\uFFFD");
}

function describeDecision({
  action,
  item,
  activity,
  exercise,
  probability,
  reasons,
  policyVersion,
}: DecisionView): string {
  const way = activity ?? exercise;
  const why = `${reasons.rule}${reasons.exploring ? ", exploring" : ""}, policy ${policyVersion}`;
  return `[${action} ${item}${way ? ` by ${way}` : ""}: probability ${probability.toFixed(2)}, ${why}]`;
}

function describeCommand(command: Command): string {
  const choices = command.type === "quiz" && command.choices ? `\n  (${command.choices.join(" | ")})` : "";
  return `${command.type}: ${command.text.replaceAll("\n", "\n  ")}${choices}`;
}
