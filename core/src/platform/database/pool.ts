import { drizzle, type NodePgDatabase } from "drizzle-orm/node-postgres";
import pg from "pg";
import { Outage } from "../failures.ts";
import type { Logger } from "../logging.ts";
import { withTimeouts } from "./timeouts.ts";

/** Somewhere to run statements: the pool, where each commits alone, or a transaction. */
export type Queries = Pick<NodePgDatabase, Verb> & { readonly $client: object };

type Verb = "select" | "selectDistinct" | "insert" | "update" | "delete" | "execute" | "with" | "$with";

export function openPool(databaseUrl: string, size: number, log: Logger, Client = pg.Client): pg.Pool {
  const pool = new pg.Pool({
    Client,
    ...withTimeouts(databaseUrl),
    max: size,
    application_name: "moneyspine",
    keepAlive: true,
    connectionTimeoutMillis: 10_000,
  });
  pool.on("error", (error) => log.warn({ error }, "an idle database connection was lost"));
  return pool;
}

/**
 * Lends a connection, and takes it back whatever happens. If the connection was lost or `work` gave it up, it is
 * closed rather than reused.
 */
export async function borrow<T>(pool: pg.Pool, work: (client: pg.PoolClient, discard: () => void) => Promise<T>) {
  const client = await pool.connect().catch((cause: unknown) => {
    throw new Outage("No database connection could be had", { cause });
  });
  let broken = false;
  const discard = () => void (broken = true);
  // The pool listens only while a client is idle. Without a listener, a lost connection would end the process.
  client.on("error", discard);
  try {
    return await work(client, discard);
  } catch (cause) {
    throw broken ? new Outage("The database connection was lost", { cause }) : cause;
  } finally {
    client.release(broken);
    if (!broken) client.off("error", discard);
  }
}

/** Single statements on the pool, with lost connections reported as they are in a transaction. */
export function poolQueries(pool: pg.Pool): Queries {
  const query = (config: pg.QueryConfig, values: unknown[]) =>
    borrow(pool, (client, discard) =>
      client.query(config, values).catch((error: unknown) => {
        // Class 57P: the server is closing this connection, and may not have hung up yet.
        if (error instanceof pg.DatabaseError && error.code?.startsWith("57P")) discard();
        throw error;
      }),
    );
  return drizzle({ client: Object.assign(Object.create(pool) as pg.Pool, { query }) });
}

/** The row of a statement that always returns one. */
export function one<Row>(rows: readonly Row[]): Row {
  const [row] = rows;
  if (row === undefined) throw new Error("A statement that must return a row returned none");
  return row;
}
