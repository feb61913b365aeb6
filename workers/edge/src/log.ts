import type { Context } from "hono";
import type { LogLevel } from "./host.ts";
import type { EdgeEnv } from "./settings.ts";

type Fields = Record<string, string | number | undefined>;

/** One JSON line. Fields are ids and codes only: never a header, a body or a library's message. */
export function log(c: Context<EdgeEnv>, level: LogLevel, msg: string, fields: Fields): void {
  const line = { level, time: new Date().toISOString(), service: "edge", request_id: c.get("requestId") };
  c.env.host.writeLog(level, JSON.stringify({ ...line, ...fields, msg }));
}

/** A failure's SQLSTATE or class. Its message is left out, because a driver's can hold the connection string. */
export function failureCode(error: unknown): string {
  const code: unknown = error instanceof Error ? (Reflect.get(error, "code") ?? error.name) : undefined;
  return typeof code === "string" ? code : "unknown";
}
