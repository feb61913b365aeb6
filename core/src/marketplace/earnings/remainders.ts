import { sellerEarnings } from "@moneyspine/db";
import { sumOver } from "@moneyspine/money";
import { and, eq, lte, ne } from "drizzle-orm";
import type { Tx } from "../../platform/database/transaction.ts";
import { stepMinor } from "../../stripe/amounts.ts";
import { earningsWhere, isPayable, ofSellerIn, totalDueMinor } from "./balances.ts";
import { updateEarning, type Earning } from "./earning.ts";

/**
 * Stripe transfers some currencies only in steps, so a transfer can leave a remainder. This moves the seller's other
 * remainders onto a locked earning that is about to be paid, where they add up. In the ledger they are one account.
 */
export async function gatherRemainders(tx: Tx, earning: Earning): Promise<Earning> {
  const mostMinor = stepMinor(earning.currency) - 1n;
  const { id, dueMinor } = sellerEarnings;
  const payable = and(ofSellerIn(earning.sellerId, earning.currency), isPayable(tx.now));
  if (mostMinor === 0n || (await totalDueMinor(tx, and(payable, eq(id, earning.id)))) === 0n) return earning;
  const remainders = await earningsWhere(tx, and(payable, ne(id, earning.id), lte(dueMinor, mostMinor))).for(
    "no key update",
  );
  for (const other of remainders)
    await updateEarning(tx, other.id, { nettedMinor: other.nettedMinor + other.dueMinor });
  const gatheredMinor = sumOver(remainders, (other) => other.dueMinor);
  return updateEarning(tx, earning.id, { nettedMinor: earning.nettedMinor - gatheredMinor });
}
