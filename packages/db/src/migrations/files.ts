import { createHash } from "node:crypto";
import { existsSync } from "node:fs";
import { readdir, readFile } from "node:fs/promises";
import { join } from "node:path";

export interface Migration {
  name: string;
  /** Covers what runs on the way up. A `down` file may be corrected after its migration is applied. */
  checksum: string;
  /** Its `up.sql` begins with `-- additive`: the release before it can go on serving while it is applied, and after. */
  isAdditive: boolean;
  preflight: string;
  up: string;
  postflight: string;
  down: string;
}

export class MigrationError extends Error {
  override name = "MigrationError";
}

/** Reads every `NNNN_name/` folder, in order. Each must hold all four files. */
export async function readMigrations(directory: string): Promise<Migration[]> {
  const entries = await readdir(directory, { withFileTypes: true });
  const names = entries.filter((entry) => entry.isDirectory()).map((entry) => entry.name);
  return Promise.all(names.toSorted().map((name) => readMigration(directory, name)));
}

async function readMigration(directory: string, name: string): Promise<Migration> {
  if (!/^\d{4}_[a-z0-9_]+$/.test(name)) throw new MigrationError(`Migration ${name} is not named like 0001_inbox`);
  const read = (part: string) => {
    const path = join(directory, name, `${part}.sql`);
    if (!existsSync(path)) throw new MigrationError(`Migration ${name} has no ${part}.sql`);
    return readFile(path, "utf8");
  };
  const preflight = await read("preflight");
  const up = await read("up");
  const postflight = await read("postflight");
  const checksum = createHash("sha256").update([preflight, up, postflight].join("\0")).digest("hex");
  return { name, checksum, isAdditive: /^-- additive\b/.test(up), preflight, up, postflight, down: await read("down") };
}
