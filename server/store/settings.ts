import { eq } from "drizzle-orm";
import type { Database } from "./database.ts";
import { settings } from "./schema.ts";

type SettingName = "adminToken" | "address" | "origin" | "courseFile";

export function readSetting(database: Database, name: SettingName): string | undefined {
  return database.select().from(settings).where(eq(settings.name, name)).get()?.value;
}

export function writeSetting(database: Database, name: SettingName, value: string): string {
  database.insert(settings).values({ name, value }).onConflictDoUpdate({ target: settings.name, set: { value } }).run();
  return value;
}
