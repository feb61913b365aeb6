type Fields = Record<string, string | number | undefined>;

/** One JSON line. Fields are ids and codes only: never a header, a body or a library's message. */
export function log(level: "info" | "warn" | "error", msg: string, fields: Fields): void {
  console.log(JSON.stringify({ level, time: new Date().toISOString(), service: "edge", ...fields, msg }));
}

/** A failure's SQLSTATE or class. Its message is left out, because a driver's can hold the connection string. */
export function failureCode(error: unknown): string {
  const code: unknown = error instanceof Error ? (Reflect.get(error, "code") ?? error.name) : undefined;
  return typeof code === "string" ? code : "unknown";
}
