const SOURCES = {
  start: "starting rule",
  schedule: "fitted on schedule",
  request: "fitted on request",
  import: "imported",
} as const;

export function policyName({ name, source }: { name: string; source: keyof typeof SOURCES }): string {
  return name === "default" ? SOURCES[source] : `${name}, ${SOURCES[source]}`;
}
