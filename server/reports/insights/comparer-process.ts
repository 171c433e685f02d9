import { openLog } from "../../log/log.ts";
import { openForReading } from "../../store/database.ts";
import { yieldProcessor } from "../../support/child.ts";
import { type Comparison, Rewinder } from "./rewinder.ts";

// The entry point of the process behind `Comparer`. It ends when the server does.

yieldProcessor();
const rewinder = new Rewinder(openLog(openForReading(process.argv[2]!)));
process.on("message", (comparison: Comparison) => process.send!(rewinder.compare(comparison)));
