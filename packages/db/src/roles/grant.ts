import { Refusal } from "@moneyspine/contract";
import pg from "pg";
import { connected } from "../migrations/runner.ts";
import { auditRole } from "./audit.ts";
import { workerColumns, type RolePurpose } from "./rights.ts";

/** A role that exists keeps its password, unless one is given. */
export type WantedRoles = Record<RolePurpose, { name: string; password?: string | undefined }>;

export interface GrantedRole {
  purpose: RolePurpose;
  name: string;
  created: boolean;
  password_set: boolean;
}

export const passwordSettings = { core: "CORE_DATABASE_PASSWORD", worker: "WORKER_DATABASE_PASSWORD" } as const;

const purposes = ["core", "worker"] as const;

/**
 * Makes both roles if need be, and leaves each with exactly the rights that it needs, in one transaction.
 * It is safe to run again, also while they are in use.
 */
export function grantRoles(databaseUrl: string, wanted: WantedRoles): Promise<GrantedRole[]> {
  return connected(databaseUrl, async (client) => {
    // On a failure the connection closes, which rolls this back. The lock is the migrations' own.
    await client.query("BEGIN; SELECT pg_advisory_xact_lock(hashtextextended('moneyspine:migrations', 0))");
    const database = await ownedDatabase(client);
    const granted: GrantedRole[] = [];
    for (const purpose of purposes) granted.push(await ensureLogin(client, purpose, wanted[purpose]));
    await client.query(grants(database, wanted));

    for (const { name, purpose } of granted) {
      const { excess, lacking } = await auditRole(client, name, purpose);
      const [fault] = [...excess, ...lacking];
      if (fault)
        throw new Refusal("forbidden", `Nothing was changed: as the ${purpose}'s role, ${name} still ${fault}.`);
    }
    await client.query("COMMIT");
    return granted;
  });
}

/** Rights on later tables can only be promised by the role that will create them. */
async function ownedDatabase(client: pg.Client): Promise<string> {
  const { rows } = await client.query<{ database: string; owner: string; caller: string }>(`
    SELECT current_database() AS database, tableowner AS owner, current_user AS caller
    FROM pg_tables WHERE schemaname = 'public' AND tablename = 'schema_migrations'`);
  const [found] = rows;
  if (!found)
    throw new Refusal("not_found", "Run `moneyspine migrate` first: the schema public has no tables of ours.");
  if (found.owner !== found.caller) {
    throw new Refusal("forbidden", `DATABASE_URL: is for ${found.caller}, but the tables belong to ${found.owner}.`);
  }
  return found.database;
}

async function ensureLogin(
  client: pg.Client,
  purpose: RolePurpose,
  { name, password }: WantedRoles[RolePurpose],
): Promise<GrantedRole> {
  const created = (await client.query("SELECT FROM pg_roles WHERE rolname = $1", [name])).rowCount === 0;
  if (created && password === undefined) {
    throw new Refusal("invalid_request", `${passwordSettings[purpose]}: is needed to make the role ${name}`);
  }
  try {
    if (created) await client.query(`CREATE ROLE ${pg.escapeIdentifier(name)} LOGIN`);
    if (password !== undefined) await setPassword(client, name, password);
  } catch (error) {
    if (!(error instanceof pg.DatabaseError && error.code === "42501")) throw error;
    throw new Refusal("forbidden", `DATABASE_URL: its role may not make or change ${name}. That takes CREATEROLE.`);
  }
  return { purpose, name, created, password_set: password !== undefined };
}

/**
 * Servers log the text of DDL and of what fails, so the password travels as a parameter and errors lose their context.
 * It is not hashed first, because Neon has to be given the password itself.
 */
async function setPassword(client: pg.Client, name: string, password: string): Promise<void> {
  await client.query("SELECT FROM set_config('login.name', $1, true) a, set_config('login.password', $2, true) b", [
    name,
    password,
  ]);
  await client.query(`DO $$ BEGIN
    EXECUTE format('ALTER ROLE %I PASSWORD %L', current_setting('login.name'), current_setting('login.password'));
  EXCEPTION WHEN OTHERS THEN RAISE EXCEPTION USING MESSAGE = SQLERRM, ERRCODE = SQLSTATE;
  END $$`);
}

function grants(databaseName: string, wanted: WantedRoles): string {
  const [database, core, worker] = [databaseName, wanted.core.name, wanted.worker.name].map(pg.escapeIdentifier);
  const both = `${core}, ${worker}`;
  const inboxRights = Object.entries(workerColumns).map(([privilege, columns]) => `${privilege} (${columns.join()})`);
  const forTheCore = Object.entries({
    TABLES: "SELECT, INSERT, UPDATE, DELETE",
    // SELECT lets it take a dump.
    SEQUENCES: "USAGE, SELECT",
    ROUTINES: "EXECUTE",
  });
  return `
    REVOKE CREATE, TEMPORARY ON DATABASE ${database} FROM PUBLIC, ${both};
    REVOKE CREATE ON SCHEMA public FROM PUBLIC, ${both};
    GRANT CONNECT ON DATABASE ${database} TO ${both};
    GRANT USAGE ON SCHEMA public TO ${both};
    ALTER DEFAULT PRIVILEGES REVOKE EXECUTE ON ROUTINES FROM PUBLIC;
    ${forTheCore
      .map(
        ([objects, privileges]) => `
          REVOKE ALL ON ALL ${objects} IN SCHEMA public FROM PUBLIC, ${both};
          GRANT ${privileges} ON ALL ${objects} IN SCHEMA public TO ${core};
          ALTER DEFAULT PRIVILEGES IN SCHEMA public REVOKE ALL ON ${objects} FROM ${both};
          ALTER DEFAULT PRIVILEGES IN SCHEMA public GRANT ${privileges} ON ${objects} TO ${core};`,
      )
      .join("")}
    REVOKE INSERT, UPDATE, DELETE ON schema_migrations FROM ${core};
    GRANT ${inboxRights.join()} ON stripe_events TO ${worker}`;
}
