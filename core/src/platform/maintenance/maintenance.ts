import { Refusal } from "@moneyspine/contract";
import { maintenance } from "@moneyspine/db";
import { audit } from "../audit/record.ts";
import type { Queries } from "../database/pool.ts";
import { prepared } from "../database/prepared.ts";
import type { Tx } from "../database/transaction.ts";

const onlyRow = prepared((db) => db.select().from(maintenance));

export async function readMaintenance(db: Queries) {
  const [row] = await onlyRow(db, {});
  return {
    on: row !== undefined,
    hold_payouts: row?.holdsPayouts ?? false,
    reason: row?.reason ?? null,
    since: row?.since ?? null,
  };
}

export async function setMaintenance(
  tx: Tx,
  { on, hold_payouts: holdsPayouts, reason }: { on: boolean; hold_payouts: boolean; reason: string },
  actor: string,
) {
  if (on)
    await tx
      .insert(maintenance)
      .values({ reason, holdsPayouts, since: tx.now })
      .onConflictDoUpdate({ target: maintenance.onlyRow, set: { reason, holdsPayouts } });
  else await tx.delete(maintenance);
  await audit(tx, {
    actor,
    action: on ? "maintenance.started" : "maintenance.ended",
    subjectId: "maintenance",
    reason,
  });
  return readMaintenance(tx);
}

export async function assertOpenForOrders(db: Queries): Promise<void> {
  const { reason } = await readMaintenance(db);
  if (reason !== null) throw new Refusal("maintenance", reason);
}
