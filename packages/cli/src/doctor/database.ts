import { auditRole, describeDrift, migrationStatus, readMigrations, type RolePurpose } from "@moneyspine/db";
import type pg from "pg";
import { migrationsDirectory } from "../paths.ts";
import { failed, ok, warning, type Finding } from "./finding.ts";

export interface Server {
  version: number;
  database: string;
  role: string;
  readOnly: boolean;
  fsync: boolean;
  synchronousCommit: boolean;
  onNeon: boolean;
}

const oldestVersion = 15;

export async function readServer(client: pg.Client): Promise<Server> {
  const { rows } = await client.query<Server>(`SELECT
    current_setting('server_version_num')::int / 10000 AS version,
    current_database() AS database,
    current_user AS role,
    current_setting('transaction_read_only')::boolean AS "readOnly",
    current_setting('fsync')::boolean AS fsync,
    current_setting('synchronous_commit') <> 'off' AS "synchronousCommit",
    coalesce(current_setting('neon.timeline_id', true), '') <> '' AS "onNeon"`);
  const [server] = rows;
  if (!server) throw new Error("The server did not describe itself");
  return server;
}

export function checkServer({ version, database, readOnly }: Server): Finding {
  if (version < oldestVersion) {
    return failed(`This is PostgreSQL ${version}.`, `Upgrade to PostgreSQL ${oldestVersion} or later.`);
  }
  if (readOnly) {
    return failed(
      `${database} is read-only.`,
      "Point DATABASE_URL at the primary, and leave default_transaction_read_only off.",
    );
  }
  return ok(`${database} on PostgreSQL ${version}`);
}

export function checkDurability({ fsync, synchronousCommit, onNeon }: Server): Finding {
  const off = [
    // Neon's compute keeps nothing: a commit waits for its storage service instead of for a disk.
    ...(fsync || onNeon ? [] : ["fsync"]),
    ...(synchronousCommit ? [] : ["synchronous_commit"]),
  ].join(" and ");
  if (!off) return ok("A commit survives a crash.");
  return failed(
    `With ${off} off, a crash can lose payments that Stripe was told are recorded.`,
    `Turn ${off} on: in the server's settings, and wherever ALTER DATABASE or ALTER ROLE overrides them.`,
  );
}

export async function checkMigrations(databaseUrl: string): Promise<Finding> {
  const statuses = await migrationStatus(databaseUrl, await readMigrations(migrationsDirectory));
  const drift = describeDrift(statuses);
  if (drift.length > 0) return failed(drift.join(" "), "Run the release that migrated this database, or a later one.");
  const pending = statuses.filter(({ state }) => state === "pending").map(({ name }) => name);
  if (pending.length === 0) return ok(`All ${statuses.length} are applied.`);
  return failed(`Not applied: ${pending.join(", ")}.`, "Run `moneyspine migrate` as the database's owner.");
}

/** Too few rights stop the work. Too many only widen what a stolen password can do. */
export async function checkRole(client: pg.Client, role: string, purpose: RolePurpose): Promise<Finding> {
  const { excess, lacking } = await auditRole(client, role, purpose);
  const grant = "Run `moneyspine roles` as the database's owner";
  if (lacking.length > 0) return failed(`${role} ${lacking.join("; ")}.`, `${grant}, with \`--${purpose} ${role}\`.`);
  if (excess.length === 0) return ok(`${role} has what it needs and no more.`);
  const user = purpose === "core" ? "DATABASE_URL" : "Hyperdrive or NEON_DATABASE_URL";
  return warning(`${role} ${excess.join("; ")}.`, `${grant}, and put the ${purpose}'s role in ${user}.`);
}
