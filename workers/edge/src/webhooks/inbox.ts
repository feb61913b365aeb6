import { connectionMark, recordEventStatement, type StripeEnvelope } from "@moneyspine/contract";
import { Client as NeonClient } from "@neondatabase/serverless";
import pg from "pg";
import { databaseSettings, type Bindings } from "../settings.ts";

export interface Delivery extends StripeEnvelope {
  body: Uint8Array;
  contentType: string | undefined;
  userAgent: string | undefined;
}

const timeouts = { connectionTimeoutMillis: 10_000, query_timeout: 10_000 };

/** What both drivers' clients do. */
interface Connection {
  on(event: "error", listener: () => void): unknown;
  connect(): Promise<unknown>;
  query(text: string, values?: unknown[]): Promise<{ rows: { finished?: boolean; mark?: string }[] }>;
  end(): Promise<void>;
}

/** A new one for each request: a socket belongs to the request that opened it. */
function newConnection(env: Bindings): Connection {
  const settings = databaseSettings(env);
  if (settings.driver === "pg") return new pg.Client({ connectionString: settings.url, ...timeouts });

  const client = new NeonClient({ connectionString: settings.url, ...timeouts });
  if (settings.proxy) {
    Object.assign(client.neonConfig, {
      wsProxy: () => settings.proxy,
      useSecureWebSocket: false,
      pipelineConnect: false,
    });
  }
  return client;
}

type Afterwards = (work: Promise<void>) => void;

async function connected<T>(env: Bindings, afterwards: Afterwards, work: (connection: Connection) => Promise<T>) {
  const connection = newConnection(env);
  // A lost connection also rejects the query, which is where it gets reported.
  connection.on("error", () => {});
  try {
    await connection.connect();
    return await work(connection);
  } finally {
    afterwards(connection.end());
  }
}

function valuesOf({ id, type, livemode, account, objectType, objectId, body, contentType, userAgent }: Delivery) {
  const headers = [contentType?.slice(0, 255), userAgent?.slice(0, 255)];
  return [id, type, livemode, account, objectType, objectId, Buffer.from(body), ...headers, new Date().toISOString()];
}

/** Stores a delivery, and says whether its event is finished. A row that merely exists is not. */
export function recordDelivery(env: Bindings, delivery: Delivery, afterwards: Afterwards) {
  return connected(env, afterwards, async (connection) => {
    const { rows } = await connection.query(recordEventStatement, valuesOf(delivery));
    return { finished: rows[0]?.finished === true };
  });
}

/** Runs the same statement and rolls it back. Returns the connection's mark. */
export function rehearseDelivery(env: Bindings, eventId: string, afterwards: Afterwards): Promise<string | null> {
  const envelope = { id: eventId, type: "rehearsal", livemode: false, account: null, objectType: null, objectId: null };
  const values = valuesOf({ ...envelope, body: new Uint8Array(), contentType: undefined, userAgent: undefined });
  return connected(env, afterwards, async (connection) => {
    await connection.query("BEGIN");
    try {
      const { rows } = await connection.query(
        `${recordEventStatement}, ${connectionMark("current_user")} AS mark`,
        values,
      );
      return rows[0]?.mark ?? null;
    } finally {
      await connection.query("ROLLBACK");
    }
  });
}
