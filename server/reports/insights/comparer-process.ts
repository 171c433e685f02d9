import { readLogOf } from "../../log/open.ts";
import { yieldProcessor } from "../../support/child.ts";
import { loadCode } from "../../support/code.ts";
import { type Comparison, Rewinder } from "./rewinder.ts";

// The entry point of the process behind `Comparer`. It ends when the server does.

yieldProcessor();
const [folder, ...policyFiles] = process.argv.slice(2);
const rewinder = loadCode(policyFiles).then((code) => new Rewinder(readLogOf(folder!), code));
process.on("message", async (comparison: Comparison) => process.send!((await rewinder).compare(comparison)));
