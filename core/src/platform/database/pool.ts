import type { NodePgDatabase } from "drizzle-orm/node-postgres";
import pg from "pg";
import { databaseError, Outage } from "../failures.ts";
import type { Logger } from "../logging.ts";
import { drizzleOver, setUpConnection, type Beginning, type Connection, type Intercept } from "./connection.ts";
import { splitTimeouts } from "./timeouts.ts";

/** Somewhere to run statements: the pool, where each commits alone, or a transaction. */
export type Queries = Pick<NodePgDatabase, Verb> & { readonly $client: object };

type Verb = "select" | "selectDistinct" | "insert" | "update" | "delete" | "execute" | "with" | "$with";

export type Pool = ReturnType<typeof openPool>;

export function openPool(databaseUrl: string, size: number, log: Logger, intercept?: Intercept) {
  const { connectionString, timeouts } = splitTimeouts(databaseUrl);
  const pool = new pg.Pool({
    connectionString,
    max: size,
    application_name: "moneyspine",
    keepAlive: true,
    connectionTimeoutMillis: 10_000,
    // Longer than the scheduler's longest pause, or an idle core would connect anew for each look.
    idleTimeoutMillis: 60_000,
  });
  pool.on("error", (error) => pool.ending || log.warn({ error }, "an idle database connection was lost"));
  const connections = new WeakMap<pg.PoolClient, Connection>();

  /** Lends a connection, and takes it back whatever happens. One that was lost or given up is closed, and not reused. */
  async function borrow<T>(work: (connection: Connection, discard: () => void) => Promise<T>): Promise<T> {
    const client = await pool.connect().catch((cause: unknown) => {
      throw new Outage("No database connection could be had", { cause });
    });
    let broken = false;
    const discard = () => void (broken = true);
    // The pool listens only while a client is idle. Without a listener, a lost connection would end the process.
    client.on("error", discard);
    try {
      const connection = connections.get(client) ?? (await setUpConnection(client, timeouts, intercept));
      connections.set(client, connection);
      return await work(connection, discard);
    } catch (cause) {
      // Class 57P: the server is closing this connection, and may not have hung up yet.
      if (databaseError(cause)?.code?.startsWith("57P")) discard();
      throw broken ? new Outage("The database connection was lost", { cause }) : cause;
    } finally {
      client.release(broken);
      if (!broken) client.off("error", discard);
    }
  }

  /** Runs `work` between these first statements and a commit. */
  function inTransaction<T>(beginning: Beginning, work: (connection: Connection) => Promise<T>): Promise<T> {
    return borrow((connection, discard) => connection.transact(beginning, () => work(connection), discard));
  }

  const db: Queries = drizzleOver((statement) =>
    borrow((connection, discard) => connection.queryAlone(statement, discard)),
  );
  return { db, inTransaction, close: () => pool.end() };
}

/** The row of a statement that always returns one. */
export function one<Row>(rows: readonly Row[]): Row {
  const [row] = rows;
  if (row === undefined) throw new Error("A statement that must return a row returned none");
  return row;
}
