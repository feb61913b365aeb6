import type { ImportedKind } from "@moneyspine/contract";
import { importedTransactions } from "@moneyspine/db";
import { atLeastZero, least, sumOver, totalOf } from "@moneyspine/money";

/** What can be told of another integration's sale from its balance transactions alone. All of it is pure. */

export type ImportedRow = typeof importedTransactions.$inferSelect;

/** Why money moved between the platform and a seller. */
export type Reason = "sale" | "fee" | "refund" | "dispute";

/** A refund or a dispute, with all of its balance transactions. */
export interface Loss {
  row: ImportedRow;
  /** Zero once a refund has failed or a dispute is won. */
  netMinor: bigint;
  /** Whether sellers had been paid by then, and whether anything was taken back from them for it. */
  followsTransfer: boolean;
  isReversed: boolean;
}

export interface Sale {
  /** Oldest first. `rows` has them with their amounts in one currency, as far as the charge's own rate allows. */
  settled: readonly ImportedRow[];
  rows: readonly ImportedRow[];
  /** Absent for a direct charge, a transfer with no charge, and a charge from before `--since`. */
  charge: ImportedRow | undefined;
  transfers: ImportedRow[];
  losses: Loss[];
  /** By balance transaction. */
  reasons: Map<string, Reason>;
  /** What the buyer paid. */
  paidMinor: bigint;
  /** What sellers have of it now, and the most that they had at any time. */
  heldMinor: bigint;
  peakMinor: bigint;
}

export const byStripeOrder = (left: ImportedRow, right: ImportedRow) =>
  left.occurredAt.getTime() - right.occurredAt.getTime() || Number(left.position - right.position);

export const ofKind = (rows: readonly ImportedRow[], ...kinds: ImportedKind[]) =>
  rows.filter(({ kind }) => kinds.includes(kind));

export const isWithSeller = (row: ImportedRow) => row.stripeAccountId !== null;

/** A transfer that is tied to no one charge stands as a sale of its own, with its reversals. */
export const isUntied = (row: ImportedRow) =>
  (row.kind === "transfer" || row.kind === "reversal") && row.saleId === row.objectId;

/** A refund is valued at its charge's rate, so that a rate which has moved does not look like a share kept or lost. */
function inOneCurrency(rows: readonly ImportedRow[]): ImportedRow[] {
  const [charge] = ofKind(rows, "charge");
  const currency = (ofKind(rows, "transfer")[0] ?? charge)?.currency ?? "";
  const hasRate = charge && charge.currency === currency && charge.objectAmountMinor > 0n;
  return rows.map((row) => {
    if (row.currency === currency && isWithSeller(row)) return row;
    if (hasRate && row.objectCurrency === charge.objectCurrency)
      return { ...row, currency, amountMinor: (row.objectAmountMinor * charge.amountMinor) / charge.objectAmountMinor };
    // Stripe's fee is in the other currency, and no rate for it is known.
    return row.currency !== currency && row.objectCurrency === currency
      ? { ...row, currency, amountMinor: row.objectAmountMinor, feeMinor: 0n }
      : row;
  });
}

/**
 * Stripe says what a reversal was for only if it made it together with a refund. Every other is matched by time and
 * size, and in doubt it counts as made for a loss, so that no sale is accused wrongly.
 */
export function explainSale(unsorted: readonly ImportedRow[]): Sale {
  const settled = unsorted.toSorted(byStripeOrder);
  const rows = inOneCurrency(settled);
  const transfers = ofKind(rows, "transfer");
  const paidMinor = totalOf(ofKind(rows, "charge", "uncaptured"));
  const feesMinor = totalOf(ofKind(rows, "application_fee"));
  const reasons = new Map<ImportedRow, Reason>();
  const losses: Loss[] = [];
  const reasonFor = ({ row }: Loss) => (row.kind === "dispute" ? "dispute" : "refund");

  // Stripe lists a fee after its transfer, but the seller never has it.
  let heldMinor = -feesMinor;
  let peakMinor = 0n;
  /** Reversals that no loss has explained yet. */
  let unexplained: ImportedRow[] = [];
  /** What reversals took beyond the losses that they followed. */
  let spareMinor = 0n;
  const sellersPart = ({ row }: Loss) =>
    paidMinor > 0n ? (least(peakMinor, paidMinor) * -row.amountMinor) / paidMinor : -row.amountMinor;

  /** A platform that transfers all and has no other commission takes it by its first reversal. */
  function isCommission(reversal: ImportedRow, loss: ImportedRow): boolean {
    const [transfer] = transfers;
    if (!transfer || peakMinor < paidMinor || reversal !== ofKind(rows, "reversal")[0]) return false;
    const at = (row: ImportedRow) => row.occurredAt.getTime();
    return reversal.amountMinor > -loss.amountMinor || at(reversal) - at(transfer) < at(loss) - at(reversal);
  }

  function noteLoss(row: ImportedRow): void {
    const netMinor = -totalOf(ofKind(rows, row.kind).filter(({ objectId }) => objectId === row.objectId));
    const isReversed = rows.some(({ refundId }) => refundId === row.objectId);
    const loss = { row, netMinor, followsTransfer: peakMinor > 0n, isReversed };
    losses.push(loss);
    if (isReversed) return;

    // Some platforms take the seller's part back first, and refund when that has worked.
    const early = unexplained.filter((reversal) => !isCommission(reversal, row));
    const takenMinor = spareMinor + totalOf(early);
    if (takenMinor === 0n || 2n * takenMinor < sellersPart(loss)) return;
    loss.isReversed = true;
    for (const reversal of early) reasons.set(reversal, reasonFor(loss));
    unexplained = unexplained.filter((reversal) => !early.includes(reversal));
    spareMinor = atLeastZero(takenMinor - sellersPart(loss));
  }

  function explainReversal(row: ImportedRow): Reason {
    if (row.refundId !== null) return "refund";
    const waiting = losses.filter((loss) => loss.followsTransfer && !loss.isReversed);
    for (const loss of waiting) loss.isReversed = true;
    const latest = waiting.at(-1) ?? losses.findLast((loss) => loss.followsTransfer);
    if (latest) {
      spareMinor += atLeastZero(row.amountMinor - sumOver(waiting, sellersPart));
      return reasonFor(latest);
    }
    if (paidMinor > 0n && heldMinor > paidMinor) return "sale";
    unexplained.push(row);
    return "fee";
  }

  /** A transfer after a dispute's reversal gives the seller their money back. */
  const isRepayment = ({ stripeAccountId }: ImportedRow) =>
    totalOf(
      [...reasons].flatMap(([row, reason]) =>
        reason === "dispute" && row.stripeAccountId === stripeAccountId ? row : [],
      ),
    ) > 0n;

  for (const row of rows) {
    const isLoss = (row.kind === "refund" || row.kind === "dispute") && row.amountMinor < 0n;
    if (isLoss && !losses.some((loss) => loss.row.objectId === row.objectId)) noteLoss(row);
    else if (row.kind === "reversal") reasons.set(row, explainReversal(row));
    else if (row.kind === "transfer") reasons.set(row, isRepayment(row) ? "dispute" : "sale");
    else if (isWithSeller(row)) reasons.set(row, "fee");

    if (isWithSeller(row) && row.kind !== "application_fee") heldMinor -= row.amountMinor;
    if (row.kind === "transfer" && heldMinor > peakMinor) peakMinor = heldMinor;
  }
  const reasonsById = new Map([...reasons].map(([{ id }, reason]) => [id, reason]));
  return {
    settled,
    rows,
    charge: ofKind(rows, "charge")[0],
    transfers,
    losses,
    reasons: reasonsById,
    paidMinor,
    heldMinor,
    peakMinor,
  };
}

/** The reversals by which the platform took its commission. */
export const commissionReversals = ({ rows, reasons }: Sale) =>
  ofKind(rows, "reversal").filter((row) => reasons.get(row.id) === "fee");
