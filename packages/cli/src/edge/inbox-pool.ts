import { databaseTimeouts, type Connection } from "@moneyspine/edge/host";
import pg from "pg";

/** A lost connection also rejects its query, which is where it gets reported. An idle one is just replaced. */
const ignore = () => {};

/** Connections apart from the core's, so that a busy core cannot keep an event from being recorded. */
export function openInboxPool(databaseUrl: string, size: number) {
  const pool = new pg.Pool({
    connectionString: databaseUrl,
    max: size,
    application_name: "moneyspine-edge",
    keepAlive: true,
    ...databaseTimeouts,
  });
  pool.on("error", ignore).on("connect", (client) => client.on("error", ignore));

  async function connected<T>(work: (connection: Connection) => Promise<T>): Promise<T> {
    const client = await pool.connect();
    try {
      const result = await work(client);
      client.release();
      return result;
    } catch (error) {
      // Never reused: it may still be in a transaction, where the next event's insert would not commit.
      client.release(true);
      throw error;
    }
  }
  return { connected, close: () => pool.end() };
}
