import { Keys } from "../access/keys.ts";
import { openLog } from "../log/log.ts";
import { Committer } from "../store/committer.ts";
import { type Database, damaged, isDamage } from "../store/database.ts";
import { Integrity } from "../store/integrity.ts";
import { Checkpointer } from "./checkpointer.ts";
import { Classes } from "./classes.ts";
import { Enrolments } from "./enrolments.ts";
import { Erasure } from "./erasure.ts";
import { Journal, type JournalParts } from "./journal.ts";
import { ObjectRegister } from "./object-register.ts";
import { PolicyStore } from "./policy-store.ts";

/** Everything that holds the server's state, with no network in it. */
export interface Core extends JournalParts {
  readonly journal: Journal;
  readonly integrity: Integrity;
  readonly checkpointer: Checkpointer;
  readonly classes: Classes;
  readonly policies: PolicyStore;
  readonly objects: ObjectRegister;
  readonly keys: Keys;
  readonly erasure: Erasure;
}

export interface CoreOptions {
  readonly clock: () => number;
  readonly worldKey: string | undefined;
  readonly onFailedCommit: (error: unknown) => void;
}

export function openCore(database: Database, { clock, worldKey, onFailedCommit }: CoreOptions): Core {
  const log = openLog(database);
  const integrity = new Integrity(database);
  const committer = new Committer(database, (error) => {
    onFailedCommit(error);
    if (isDamage(error)) integrity.condemn(damaged(database.$client.name, error.message).message);
  });
  const parts = { database, log, committer, clock, enrolments: new Enrolments(database, log, committer) };
  const journal = new Journal(parts);
  const policies = new PolicyStore(parts, journal);
  const classes = new Classes(parts, journal, policies);
  const core = {
    ...parts,
    journal,
    integrity,
    policies,
    classes,
    checkpointer: new Checkpointer(parts, journal),
    objects: new ObjectRegister(parts, journal, classes),
    keys: new Keys(parts, worldKey),
  };
  return { ...core, erasure: new Erasure(core) };
}
