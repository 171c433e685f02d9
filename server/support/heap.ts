import { setFlagsFromString } from "node:v8";

/** On a machine with much memory, V8 lets its heap grow to four times what is in use before it collects. */
export function limitHeapGrowth(percent: number): void {
  setFlagsFromString(`--heap-growing-percent=${percent}`);
}
