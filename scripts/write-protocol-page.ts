import { readFileSync, writeFileSync } from "node:fs";
import { packagePath } from "../server/support/package-root.ts";
import { withReference } from "./protocol-reference.ts";

const page = packagePath("docs", "protocol.md");
writeFileSync(page, withReference(readFileSync(page, "utf8")));
