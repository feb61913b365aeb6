import type { LeakKind } from "@moneyspine/contract";
import { atLeastZero, least, sumOver, totalOf } from "@moneyspine/money";
import { addSeconds, daySeconds } from "../../platform/clock.ts";
import { commissionReversals, isUntied, ofKind, type ImportedRow, type Loss, type Sale } from "./sale.ts";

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
  const own = sale.transfers.filter((row) => sale.reasons.get(row) === "sale");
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

function findUnreversed(sale: Sale, excessMinor: bigint): Finding[] {
  const unreversed = sale.losses.filter(
    (loss) => isFinal(loss) && loss.followsTransfer && !loss.isReversed && !loss.row.askedHere && loss.netMinor > 0n,
  );
  const wholeMinor = broughtMinor(sale);
  if (wholeMinor === 0n) return [];
  let leftMinor = atLeastZero(sale.heldMinor - atLeastZero(excessMinor));
  return (["refund", "dispute"] as const).map((kind) => {
    const own = unreversed.filter(({ row }) => row.kind === kind);
    const amountMinor = least(
      leftMinor,
      atLeastZero(
        (rightfulMinor(sale) *
          least(
            sumOver(own, (loss) => loss.netMinor),
            wholeMinor,
          )) /
          wholeMinor,
      ),
    );
    leftMinor -= amountMinor;
    return { kind: `${kind}_not_reversed`, amountMinor, evidence: [...sale.transfers, ...own.map(({ row }) => row)] };
  });
}

/** Every reversal that Stripe does not tie to a refund may have been commission. */
function findThinCommission(sale: Sale, charge: ImportedRow): Finding[] {
  if (sale.peakMinor > broughtMinor(sale)) return [];
  const reversedMinor = totalOf(ofKind(sale.rows, "reversal").filter(({ refundId }) => refundId === null));
  const commissionMinor = broughtMinor(sale) - sale.peakMinor + reversedMinor;
  return [{ kind: "commission_below_fee", amountMinor: charge.feeMinor - commissionMinor, evidence: sale.transfers }];
}
