import { sql, type SQL } from "drizzle-orm";

/** The ledger's keys are integers, which keeps its rows small. The API writes them like every other id. */
export const accountId = (key: bigint) => `lac_${String(key).padStart(15, "0")}`;
export const transactionId = (key: bigint) => `ltx_${String(key).padStart(15, "0")}`;

export function keyOf(id: string): bigint;
export function keyOf(id: string | undefined): bigint | undefined;
export function keyOf(id: string | undefined): bigint | undefined {
  return id === undefined ? undefined : BigInt(id.slice("lac_".length));
}

export const writtenId = (prefix: "lac" | "ltx", key: SQL) => sql`${prefix} || '_' || lpad(${key}::text, 15, '0')`;
