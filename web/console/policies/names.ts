const SOURCES = {
  start: "with no fit",
  schedule: "fitted on schedule",
  request: "fitted on request",
  import: "imported",
} as const;

export function policyName({ name, source }: { name: string; source: keyof typeof SOURCES }): string {
  if (name === "default" && source === "start") return "starting rule";
  return name === "default" ? SOURCES[source] : `${name}, ${SOURCES[source]}`;
}
