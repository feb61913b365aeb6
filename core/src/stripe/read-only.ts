import { installation } from "@moneyspine/db";
import { eq } from "drizzle-orm";
import { audit } from "../platform/audit/record.ts";
import type { Queries } from "../platform/database/pool.ts";
import type { Tx } from "../platform/database/transaction.ts";
import { readOnlyRefusal } from "./client.ts";
import type { Runtime } from "./runtime.ts";

export async function readsOnly(db: Queries): Promise<boolean> {
  const [row] = await db.select().from(installation);
  return row?.readOnly ?? false;
}

/** Writes are never switched off again, so a core that started with them on need not ask. */
export const isReadOnly = async ({ installation: atStart }: Pick<Runtime, "installation">, db: Queries) =>
  atStart.readOnly && readsOnly(db);

/** Refuses work before its row is written. Otherwise the row would wait, and be sent on the day that writes come on. */
export async function assertWritable(runtime: Pick<Runtime, "installation">, db: Queries): Promise<void> {
  if (await isReadOnly(runtime, db)) throw readOnlyRefusal();
}

export async function enableWrites(tx: Tx, operator: { actor: string; reason: string }): Promise<void> {
  const changed = await tx
    .update(installation)
    .set({ readOnly: false })
    .where(eq(installation.readOnly, true))
    .returning();
  for (const { id } of changed) await audit(tx, { ...operator, action: "writes.enabled", subjectId: id });
}
