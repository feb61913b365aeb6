import type { Seller } from "../marketplace/sellers/seller.ts";
import type { Tx } from "../platform/database/transaction.ts";
import { raiseNotice } from "../platform/notices/notice.ts";

/** What came of issuing. `waitingFor` has the shop's ids of the sellers whose legal details are missing. */
export interface Outcome {
  issuedCount: number;
  waitingFor: string[];
}

export const combined = (outcomes: readonly Outcome[]): Outcome => ({
  issuedCount: outcomes.reduce((total, { issuedCount }) => total + issuedCount, 0),
  waitingFor: [...new Set(outcomes.flatMap(({ waitingFor }) => waitingFor))].toSorted(),
});

/** A sale never waits for a seller's details. Its documents do, and an operator is told. */
export async function askForDetails(tx: Tx, seller: Seller): Promise<Outcome> {
  const missing = seller.legalDetails ? "a vat_id or a tax_number" : "legal_details";
  await raiseNotice(
    tx,
    "legal_details_missing",
    seller.id,
    `Invoices are waiting until ${seller.externalId} has ${missing}.`,
  );
  return { issuedCount: 0, waitingFor: [seller.externalId] };
}
