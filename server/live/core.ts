import { Allowance } from "../access/allowance.ts";
import { Log } from "../log/log.ts";
import { Committer } from "../store/committer.ts";
import type { Database } from "../store/database.ts";
import { damaged, isDamage } from "../store/database.ts";
import { Integrity } from "../store/integrity.ts";
import type { Code } from "../support/code.ts";
import type { Logger } from "../support/logger.ts";
import { Checkpointer } from "./checkpointer.ts";
import { Classes } from "./classes.ts";
import { Courses } from "./courses.ts";
import { Enrolments } from "./enrolments.ts";
import { Erasure } from "./erasure.ts";
import { Journal } from "./journal.ts";
import { ObjectRegister } from "./object-register.ts";
import { PolicyStore } from "./policy-store.ts";
import type { Storage } from "./storage.ts";
import { Trainer } from "./trainer.ts";
/** Everything that holds the server's state, with no network in it. */
export interface Core extends Storage {
  readonly journal: Journal;
  readonly enrolments: Enrolments;
  readonly classes: Classes;
  readonly courses: Courses;
  readonly policies: PolicyStore;
  readonly objects: ObjectRegister;
  readonly checkpointer: Checkpointer;
  readonly erasure: Erasure;
  readonly trainer: Trainer;
  readonly integrity: Integrity;
}

export interface CoreOptions {
  readonly folder: string;
  readonly code: Code;
  readonly clock: () => number;
  readonly logger: Logger;
}

/** On a full disk every commit fails, as every step does under a broken policy, and the log should not fill up. */
const REPORTS = { burst: 3, perSecond: 0.1 };

export function openCore(database: Database, { folder, code, clock, logger }: CoreOptions): Core {
  const reports = new Allowance(REPORTS);
  const integrity = new Integrity(database);
  const committer = new Committer(database, (error) => {
    if (reports.take("commit")) logger.error({ cause: String(error) }, "a commit failed");
    if (isDamage(error)) integrity.condemn(damaged(database.$client.name, error.message).message);
  });
  const storage = { database, committer, clock, log: new Log(database, (undo) => committer.onRollback(undo)) };
  const journal = new Journal(storage, code, {
    onRebuild: () => logger.info("rebuilding the snapshots from the log"),
    onFault(classId, { policy, message }) {
      if (reports.take("policy"))
        logger.error(
          { class: classId, policy, cause: message },
          "a policy failed, and the default served in its place",
        );
    },
  });
  const enrolments = new Enrolments(storage, journal);
  const policies = new PolicyStore(storage, journal);
  const classes = new Classes(storage, journal, policies);
  const objects = new ObjectRegister(storage, journal, classes);
  return {
    ...storage,
    ...{ journal, enrolments, classes, policies, objects, integrity },
    courses: new Courses(storage, journal),
    checkpointer: new Checkpointer(storage, journal, enrolments),
    erasure: new Erasure({ ...storage, journal, enrolments, objects }),
    trainer: new Trainer({ committer, journal, classes, policies }, folder, logger),
  };
}
