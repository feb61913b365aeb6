export type LogLevel = "info" | "warn" | "error";

/** What the inbox needs of a driver's client. */
export interface Connection {
  query(text: string, values?: unknown[]): Promise<{ rows: { finished?: boolean; mark?: string }[] }>;
}

export const databaseTimeouts = { connectionTimeoutMillis: 10_000, query_timeout: 10_000 };

/** What the app takes, for one request, from the place where it runs: Cloudflare, or `moneyspine serve`. */
export interface Host {
  /** Who sent the request, by a source that the sender cannot choose. */
  clientAddress: string | undefined;
  /** Lends a database connection, on which each statement commits unless `work` begins a transaction. */
  connected<T>(work: (connection: Connection) => Promise<T>): Promise<T>;
  writeLog(level: LogLevel, line: string): void;
  /** For a host that has no start-up in which to refuse its own settings. */
  checkSettings?(): void;
}
