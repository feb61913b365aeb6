import type { AuditAction } from "@moneyspine/contract";
import { auditRecords } from "@moneyspine/db";
import type { Tx } from "../database/transaction.ts";

interface Act {
  /** An API key's id, or `cli:` and the name of the user who ran the command. */
  actor: string;
  action: AuditAction;
  subjectId: string;
  reason?: string | undefined;
}

/** Records who did something, in the transaction that does it. */
export async function audit(tx: Tx, act: Act): Promise<void> {
  await tx.insert(auditRecords).values({ id: tx.newId("aud"), ...act, recordedAt: tx.now });
}
