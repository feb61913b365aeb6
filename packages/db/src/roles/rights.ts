export type RolePurpose = "core" | "worker";

/** One thing that a role may do to one object. */
export interface Right {
  privilege: string;
  object: string;
  column: string | null;
}

/** The columns that the Worker's one statement names. It can read no body and finish no event. */
export const workerColumns = {
  INSERT: [
    "stripe_event_id",
    "type",
    "livemode",
    "account",
    "object_type",
    "object_id",
    "body",
    "content_type",
    "user_agent",
    "source",
    "received_at",
  ],
  SELECT: ["stripe_event_id", "deliveries", "processed_at", "dead_lettered_at"],
  UPDATE: ["deliveries"],
};

const corePrivileges = ["SELECT", "INSERT", "UPDATE", "DELETE", "USAGE", "EXECUTE"];

export function isNeeded(purpose: RolePurpose, { privilege, object, column }: Right): boolean {
  if (purpose === "core") {
    return object === "schema_migrations" ? privilege === "SELECT" : corePrivileges.includes(privilege);
  }
  const columns = Object.entries(workerColumns).find(([name]) => name === privilege)?.[1] ?? [];
  return object === "stripe_events" && column !== null && columns.includes(column);
}
