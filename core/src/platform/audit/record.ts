import type { AuditAction } from "@moneyspine/contract";
import { auditRecords } from "@moneyspine/db";
import { negate, type Money } from "@moneyspine/money";
import type { Tx } from "../database/transaction.ts";

interface Act {
  /** An API key's id, or `cli:` and the name of the user who ran the command. */
  actor: string;
  action: AuditAction;
  subjectId: string;
  reason?: string | undefined;
  money?: ReturnType<typeof moneyIn> | (Money & { direction?: undefined }) | undefined;
}

/** Money that the platform received or gained. Below zero, it went the other way. */
export const moneyIn = ({ amountMinor, currency }: Money) =>
  amountMinor < 0n
    ? { currency, amountMinor: -amountMinor, direction: "out" as const }
    : { currency, amountMinor, direction: "in" as const };

/** Money that went to a customer or a seller, or that they were let off. */
export const moneyOut = (amount: Money) => moneyIn(negate(amount));

/** Records who did something, in the transaction that does it. */
export async function audit(tx: Tx, { money, ...act }: Act): Promise<void> {
  await tx.insert(auditRecords).values({ id: tx.newId("aud"), ...act, ...money, recordedAt: tx.now });
}
