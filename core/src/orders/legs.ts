import { money } from "@moneyspine/money";
import { accounts } from "../ledger/accounts/chart.ts";
import { credit, debit, signedLeg, type Leg } from "../ledger/posting/legs.ts";
import type { Reversal } from "./kind.ts";
import type { Line } from "./order.ts";

const incomeOf = (line: Line) => (line.sellerId ? accounts.commission : accounts.sales);

/** The legs that a line froze when it was priced, as the ledger takes them. */
export function saleLegs(line: Line): Leg[] {
  const amount = (amountMinor: bigint) => money(amountMinor, line.currency);
  return [
    debit(accounts.promotions, amount(line.promotionLegMinor)),
    ...(line.sellerId ? [credit(accounts.sellerPayable(line.sellerId), amount(line.sellerLegMinor))] : []),
    credit(incomeOf(line), amount(line.platformLegMinor)),
    credit(accounts.taxPayable, amount(line.taxLegMinor)),
  ];
}

/** Each party gives back its own share. The platform's is a loss in a chargeback, and goodwill spares the seller. */
export function reversalLegs({ allocations, cause, goodwill }: Reversal): Leg[] {
  return allocations.flatMap(({ line, ...shares }) => {
    const amount = (amountMinor: bigint) => money(amountMinor, line.currency);
    // The seller keeps their share, so a commission that they are invoiced for stands, and so does its tax.
    if (goodwill && line.feeTaxTreatment !== null) {
      const saleTaxMinor = line.taxLiable === "platform" ? shares.taxMinor : 0n;
      return [
        debit(accounts.taxPayable, amount(saleTaxMinor)),
        signedLeg(accounts.adjustments, amount(shares.amountMinor + shares.promotionLegMinor - saleTaxMinor)),
        credit(accounts.promotions, amount(shares.promotionLegMinor)),
      ];
    }
    return [
      debit(accounts.taxPayable, amount(shares.taxLegMinor)),
      debit(
        line.sellerId && !goodwill ? accounts.sellerPayable(line.sellerId) : accounts.adjustments,
        amount(shares.sellerLegMinor),
      ),
      // Signed, because the platform gets back here an odd cent that it fronted on an earlier refund.
      signedLeg(cause === "chargeback" ? accounts.disputeLosses : incomeOf(line), amount(shares.platformLegMinor)),
      credit(accounts.promotions, amount(shares.promotionLegMinor)),
    ];
  });
}
