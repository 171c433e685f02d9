import { readSetting, writeSetting } from "../store/settings.ts";
import { Guard } from "./guard.ts";
import type { KeyStorage } from "./keys.ts";
import { Keys } from "./keys.ts";
import { newSecret } from "./secrets.ts";
/** Who may come in. */
export interface Access {
  readonly keys: Keys;
  readonly guard: Guard;
  readonly adminToken: string;
  /** Stands for the admin token in commands run on this machine. */
  readonly localToken: string;
  /** The public origin, which a proxy may not pass on as `Host`. */
  readonly ownOrigins: readonly string[];
}

export interface AccessOptions {
  readonly worldKey?: string;
  readonly adminToken?: string;
  /** How scripts and learners reach the server, where that is not the address that it listens on. */
  readonly publicUrl?: string;
}

export function openAccess(storage: KeyStorage, { worldKey, adminToken, publicUrl }: AccessOptions): Access {
  const { database } = storage;
  return {
    keys: new Keys(storage, worldKey),
    guard: new Guard(),
    adminToken: adminToken ?? readSetting(database, "adminToken") ?? writeSetting(database, "adminToken", newSecret()),
    localToken: newSecret(),
    ownOrigins: publicUrl ? [new URL(publicUrl).origin] : [],
  };
}
