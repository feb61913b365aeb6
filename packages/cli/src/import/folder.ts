import { randomBytes } from "node:crypto";
import { existsSync, readFileSync } from "node:fs";
import { join, resolve } from "node:path";
import { setTimeout } from "node:timers/promises";
import { SettingsError, type Environment } from "@moneyspine/core";
import pg from "pg";
import { z } from "zod";
import { writePrivateJson } from "../stack/data.ts";
import { freePorts } from "../stack/plan.ts";
import { runningPostgres, startPostgres } from "../stack/postgres.ts";

/** What `moneyspine import` keeps in its data folder, beside the database. The Stripe key is not among it. */
const savedImport = z.object({
  databasePassword: z.string(),
  encryptionKey: z.string(),
  /** Absent if the database is the folder's own. */
  databaseUrl: z.string().optional(),
});

const pathOf = (directory: string) => join(directory, "import.json");

export const isImportFolder = (directory: string) => existsSync(pathOf(directory));

function readFolder(directory: string) {
  try {
    return savedImport.parse(JSON.parse(readFileSync(pathOf(directory), "utf8")));
  } catch {
    throw new SettingsError(`--data: ${pathOf(directory)} cannot be read`);
  }
}

/** Makes the folder's secrets on first use, and remembers a database that the environment names. */
export function prepareImportFolder(directory: string, environment: Environment): void {
  if (environment.DATABASE_URL && existsSync(join(directory, "postgres")))
    throw new SettingsError(
      `DATABASE_URL: is set, but ${directory} has a database of its own. Unset it, or name another folder with --data.`,
    );
  const saved = isImportFolder(directory)
    ? readFolder(directory)
    : { databasePassword: randomBytes(24).toString("hex"), encryptionKey: randomBytes(32).toString("base64") };
  writePrivateJson(pathOf(directory), {
    ...saved,
    ...(environment.DATABASE_URL && { databaseUrl: environment.DATABASE_URL }),
  });
}

/** The settings that a folder gives to a command. Its own database runs until `close`. */
export async function openImportFolder(directory: string, environment: Environment) {
  const { databasePassword: password, encryptionKey, databaseUrl } = readFolder(directory);
  const { url, close } = databaseUrl
    ? { url: databaseUrl, close: async () => {} }
    : await sharePostgres({ directory: resolve(directory, "postgres"), password });
  return {
    settings: { DATABASE_URL: url, APP_DATA_ENCRYPTION_KEY: environment.APP_DATA_ENCRYPTION_KEY || encryptionKey },
    isOwn: !databaseUrl,
    close,
  };
}

const inUseLock = 0x696d706f;
const maxTries = 5;

/** The first command to need the server starts it, and the last to finish stops it. Each holds a shared lock meanwhile. */
async function sharePostgres(cluster: { directory: string; password: string }) {
  async function start() {
    const settings = { shared_buffers: "256MB", max_wal_size: "2GB" };
    const server = await startPostgres({ ...cluster, port: await freePorts(), settings });
    server.leaveRunning();
    return server;
  }

  for (let tries = 1; ; tries++) {
    try {
      const { url } = (await runningPostgres(cluster)) ?? (await start());
      const client = new pg.Client({ connectionString: url }).on("error", () => {});
      await client.connect();
      await client.query("SELECT pg_advisory_lock_shared($1)", [inUseLock]);
      async function close() {
        const answer = await client
          .query("SELECT pg_advisory_unlock_shared($1)", [inUseLock])
          .then(() => client.query("SELECT WHERE pg_try_advisory_lock($1)", [inUseLock]))
          .catch(() => undefined);
        if (answer?.rowCount === 1) await (await runningPostgres(cluster))?.stop();
        await client.end();
      }
      return { url, close };
    } catch (error) {
      // Another command was starting or stopping it.
      if (tries === maxTries) throw error;
      await setTimeout(500 * tries);
    }
  }
}
