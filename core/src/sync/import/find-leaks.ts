import type { LeakKind } from "@moneyspine/contract";
import { atLeastZero, least, sumOver, totalOf } from "@moneyspine/money";
import { addSeconds, daySeconds } from "../../platform/clock.ts";
import {
  byStripeOrder,
  commissionReversals,
  isUntied,
  ofKind,
  type ImportedRow,
  type Loss,
  type Sale,
} from "./sale.ts";

export interface Finding {
  kind: LeakKind;
  amountMinor: bigint;
  /** The balance transactions that show it. It is dated by the last of them. */
  evidence: ImportedRow[];
}

/** A group's charge and its transfers are taken to lie no further apart than this. */
export const groupSpanSeconds = 90 * daySeconds;

/** Where a sale lost the platform money. A sale that Stripe's records leave in doubt has no leak. */
export function findLeaks(sale: Sale, since: Date): Finding[] {
  const { rows, charge, transfers, heldMinor } = sale;
  const [first] = transfers;
  if (!first || rows.some((row) => row.currency !== first.currency)) return [];
  // Its group may have a charge from before the import's start.
  const isCutOff = (row: ImportedRow) =>
    row.transferGroup !== null && row.occurredAt < addSeconds(since, groupSpanSeconds);
  if (transfers.some(isCutOff)) return [];

  const untied: Finding[] =
    isUntied(first) && first.groupCharges === 0
      ? [{ kind: "transfer_without_sale", amountMinor: heldMinor, evidence: [first] }]
      : [];
  const excess = charge ? findExcess(sale) : [];
  const findings = charge
    ? [...excess, ...findUnreversed(sale, totalOf(excess)), ...findThinCommission(sale, charge)]
    : untied;
  return findings.filter(({ amountMinor }) => amountMinor > 0n);
}

const isFinal = ({ row }: Loss) => row.kind === "refund" || row.disputeState === "lost";

/** What there was to share out when the first transfer was made. */
const broughtMinor = ({ paidMinor, losses }: Sale) =>
  atLeastZero(paidMinor - sumOver(losses, (loss) => (isFinal(loss) && !loss.followsTransfer ? loss.netMinor : 0n)));

/** Two equal transfers may be instalments. They are one too many only if the sale cannot cover both. */
function findRepeats(sale: Sale): ImportedRow[] {
  if (sale.peakMinor <= broughtMinor(sale)) return [];
  const own = sale.transfers.filter((row) => sale.reasons.get(row.id) === "sale");
  const isLike = (left: ImportedRow, right: ImportedRow) =>
    left.stripeAccountId === right.stripeAccountId && left.amountMinor === right.amountMinor;
  return own.filter((row, index) => own.slice(0, index).some((earlier) => isLike(earlier, row)));
}

/** The sellers' part of the sale, had nothing been transferred in excess. */
const rightfulMinor = (sale: Sale) =>
  least(sale.peakMinor + totalOf(findRepeats(sale)), broughtMinor(sale)) - totalOf(commissionReversals(sale));

function findExcess(sale: Sale): Finding[] {
  const { transfers, heldMinor, peakMinor } = sale;
  if (peakMinor <= broughtMinor(sale)) return [];
  const repeats = findRepeats(sale);
  const amountMinor = least(heldMinor, peakMinor) - (repeats.length > 0 ? rightfulMinor(sale) : broughtMinor(sale));
  return [{ kind: repeats.length > 0 ? "transferred_twice" : "over_transferred", amountMinor, evidence: transfers }];
}

/** What sellers still hold beyond their share of what the buyer has not had back. */
function findUnreversed(sale: Sale, excessMinor: bigint): Finding[] {
  const losses = sale.losses.filter((loss) => isFinal(loss) && loss.followsTransfer && loss.netMinor > 0n);
  const wholeMinor = broughtMinor(sale);
  if (losses.length === 0 || wholeMinor === 0n) return [];
  const keptMinor = atLeastZero(wholeMinor - sumOver(losses, (loss) => loss.netMinor));
  const heldMinor = sale.heldMinor - atLeastZero(excessMinor);
  const shareOf = (amountMinor: bigint) => (rightfulMinor(sale) * amountMinor) / wholeMinor;

  // While the sale still covers its transfers, the refund may have been for an item that no seller was paid for.
  const isCertain = ({ row, isReversed }: Loss) =>
    row.askedBy !== null || (sale.charge?.isDestinationCharge && !isReversed);
  if (heldMinor <= keptMinor && !losses.some(isCertain)) return [];
  let leftMinor = heldMinor - shareOf(keptMinor);
  const roundingMinor = losses.some((loss) => loss.isReversed) ? BigInt(losses.length) + wholeMinor / 200n : 0n;
  if (leftMinor <= roundingMinor) return [];

  const byKind = [
    ...Map.groupBy(
      losses.toSorted((left, right) => Number(left.isReversed) - Number(right.isReversed)),
      ({ row }) => row.kind,
    ),
  ];
  return byKind.map(([kind, own], index) => {
    const amountMinor =
      index === byKind.length - 1 ? leftMinor : least(leftMinor, shareOf(sumOver(own, (loss) => loss.netMinor)));
    leftMinor -= amountMinor;
    const evidence = [...sale.transfers, ...own.map(({ row }) => row).toSorted(byStripeOrder)];
    return { kind: kind === "dispute" ? "dispute_not_reversed" : "refund_not_reversed", amountMinor, evidence };
  });
}

/** Every reversal that Stripe does not tie to a refund may have been commission. */
function findThinCommission(sale: Sale, charge: ImportedRow): Finding[] {
  if (sale.peakMinor > broughtMinor(sale)) return [];
  const reversedMinor = totalOf(ofKind(sale.rows, "reversal").filter(({ refundId }) => refundId === null));
  const commissionMinor = broughtMinor(sale) - sale.peakMinor + reversedMinor;
  return [{ kind: "commission_below_fee", amountMinor: charge.feeMinor - commissionMinor, evidence: sale.transfers }];
}
