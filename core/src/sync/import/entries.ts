import type { ImportedKind } from "@moneyspine/contract";
import { atLeastZero, least, money, negate, shareHalfUp } from "@moneyspine/money";
import { bookingByType, entryFor, type Booking } from "../../clearing/book.ts";
import { accounts } from "../../ledger/accounts/chart.ts";
import { opposite, signedLeg, type Leg } from "../../ledger/posting/legs.ts";
import type { JournalEntry } from "../../ledger/posting/post.ts";
import type { BalanceTransaction } from "../../stripe/balance-transactions.ts";
import type { TaxDocument } from "../../stripe/history.ts";
import { isUntied, isWithSeller, ofKind, type ImportedRow, type Reason, type Sale } from "./sale.ts";

/** The journal entries of imported money. All of it is pure. docs/import.md has the rules as a table. */

/** Where the platform's side of a balance transaction stands. Without an account it is not booked. */
export type Placement = Pick<ImportedRow, "account" | "taxMinor">;

export type StatedTaxShare = Pick<TaxDocument, "totalMinor" | "taxMinor">;

const typeByReason = {
  sale: "imported_sale",
  fee: "imported_fee",
  refund: "imported_refund",
  dispute: "imported_dispute",
} as const;

const transferTypes = {
  transfer: "transfer",
  reversal: "transfer_reversal",
  application_fee: "application_fee",
  fee_refund: "application_fee_refund",
} as const;

const bookingByKind: Partial<Record<ImportedKind, Booking>> = {
  stripe_fee: "stripe_fees",
  bank: "bank",
  reserve: "stripe_reserve",
  adjustment: "adjustments",
};

/** For a balance transaction that is no part of a sale. */
export const classificationOf = ({ type, kind }: ImportedRow): Booking =>
  bookingByType[type] ?? bookingByKind[kind] ?? "suspense";

/** Places these rows of a sale. Tax follows the running total of what the buyer has paid, so that a full refund returns all of it. */
export function placeSale(
  sale: Sale,
  rows: readonly ImportedRow[],
  document: StatedTaxShare | undefined,
): Map<ImportedRow, Placement> {
  const [charge] = ofKind(rows, "charge");
  const income = sale.rows.some(isWithSeller) ? "commission" : "sales";
  const stated = income === "sales" && charge && document && document.totalMinor > 0n ? document : undefined;
  let runningMinor = 0n;
  let runningTaxMinor = 0n;

  function taxOf(row: ImportedRow): bigint | null {
    if (!charge || !stated || stated.taxMinor === null) return null;
    if (row.currency === charge.currency) runningMinor += row.amountMinor;
    const beforeMinor = runningTaxMinor;
    runningTaxMinor = shareHalfUp(
      atLeastZero(least(runningMinor, charge.amountMinor)),
      stated.taxMinor,
      stated.totalMinor,
    );
    return runningTaxMinor - beforeMinor;
  }

  const accountOf = (row: ImportedRow) =>
    isUntied(row)
      ? "unmatched_transfers"
      : row.kind === "dispute" || sale.reasons.get(row.id) === "dispute"
        ? "dispute_losses"
        : income;
  return new Map(rows.map((row) => [row, { account: accountOf(row), taxMinor: taxOf(row) }]));
}

/** Takes the amount out of clearing in the currency that Stripe settled it in, which undoes any conversion. */
const outOfClearing = (row: BalanceTransaction): Leg[] => [
  signedLeg(accounts.stripeClearing, money(row.objectAmountMinor, row.objectCurrency)),
  signedLeg(accounts.fx, money(-row.objectAmountMinor, row.objectCurrency)),
  signedLeg(accounts.fx, row),
];

function placedLegs(row: BalanceTransaction, { account, taxMinor }: Placement): Leg[] {
  if (account === null) return [];
  return [
    ...outOfClearing(row),
    signedLeg({ type: account, ownerId: null }, money((taxMinor ?? 0n) - row.amountMinor, row.currency)),
    signedLeg(accounts.taxPayable, money(-(taxMinor ?? 0n), row.currency)),
  ];
}

/** A seller earns exactly what they are sent, and gives up exactly what is taken back, so their balance stays as it is. */
export function firstEntries(row: ImportedRow, placement: Placement, reason: Reason | undefined): JournalEntry[] {
  const legs = placedLegs(row, placement);
  if (row.sellerId === null || !reason) {
    const type =
      row.kind === "charge" ? "imported_sale" : row.kind === "dispute" ? "imported_dispute" : "imported_refund";
    return entryFor(row, type, legs);
  }

  const moved = [...outOfClearing(row), signedLeg(accounts.sellerPayable(row.sellerId), negate(row))];
  const earning = entryFor(row, isUntied(row) ? "imported_other" : typeByReason[reason], [...legs, ...opposite(moved)]);
  return [...earning, ...entryFor(row, transferTypes[row.kind as keyof typeof transferTypes], moved)];
}

/** Moves a balance transaction from where it stands to where it belongs. */
export const correction = (row: ImportedRow, placement: Placement, effectiveAt: Date): JournalEntry[] =>
  entryFor(
    { id: `${row.id}_${row.corrections + 1}`, objectId: row.objectId, occurredAt: effectiveAt },
    "imported_correction",
    [...placedLegs(row, placement), ...opposite(placedLegs(row, row))],
  );

/** What moving a balance transaction from where it stands adds to the tax report. */
export function supplyChange(row: ImportedRow, placement: Placement) {
  const parts = ({ account, taxMinor }: Placement) => ({
    netMinor: taxMinor === null ? 0n : row.amountMinor - taxMinor,
    taxMinor: taxMinor ?? 0n,
    unknownMinor: taxMinor === null && account === "sales" ? row.amountMinor : 0n,
  });
  const [before, after] = [parts(row), parts(placement)];
  const change = {
    netMinor: after.netMinor - before.netMinor,
    taxMinor: after.taxMinor - before.taxMinor,
    unknownMinor: after.unknownMinor - before.unknownMinor,
  };
  return Object.values(change).some((minor) => minor !== 0n) ? change : undefined;
}
