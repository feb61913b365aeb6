import { refundDestinations, Refusal, reversalCauses, type OrderKindName } from "@moneyspine/contract";
import type { LineRequest, Selection } from "@moneyspine/contract/api";
import type { sellers } from "@moneyspine/db";
import type { LineShares } from "@moneyspine/money";
import type { Leg } from "../ledger/posting/legs.ts";
import { one, type Queries } from "../platform/database/pool.ts";
import type { Tx } from "../platform/database/transaction.ts";
import type { Product } from "./catalog/product.ts";
import type { LineTax } from "./catalog/tax.ts";
import type { Line, Order } from "./order.ts";

/** A line as it is asked for. A feature that builds its own lines names their kind. */
export type OrderLineRequest = Omit<LineRequest, "kind"> & { kind?: OrderKindName };
export type OrderRequest = Omit<Selection, "lines"> & { lines: OrderLineRequest[] };

export const lineChoices = ["subscription", "trial"] as const;

export interface PriceRequest {
  line: OrderLineRequest;
  /** Undefined for an inline line. */
  product: Product | undefined;
  currency: string;
  /** Null for a guest. The id is undefined when a quote names somebody new. */
  customer: { id: string | undefined } | null;
  /** Where the line stands in the request, for refusals: `lines.0`. */
  field: string;
}

/** What one unit is and costs. The pipeline adds the tax and works out the legs. */
export interface Offer {
  name: string;
  unitAmountMinor: bigint;
  /** What all of the units cost, when that is not the unit amount times their number. */
  listMinor?: bigint;
  /** Worth that the buyer gets beyond the price, at the platform's cost. */
  unitBonusMinor?: bigint;
  seller: Pick<
    typeof sellers.$inferSelect,
    "id" | "externalId" | "commissionPpm" | "legalDetails" | "commissionTax"
  > | null;
  /** What the seller pays once for the order, on top of their commission. */
  sellerFeeMinor?: bigint;
  /** The catalogue product whose units an inline line sells. */
  inlineProductId?: string | undefined;
  walletMayPay: boolean;
  /** In place of the seller's commission, and of the catalogue's tax. */
  fee?: { unitMinor: bigint; taxRatePpm: number | null; taxCountry: string | null };
  tax?: LineTax;
  /** JSON that is frozen on the line as `kindTerms`. */
  terms?: unknown;
}

/** The part of a line that goes back, or that comes back to us. */
export type RefundAllocation = LineShares & { line: Line; amountMinor: bigint; quantity: number };

export interface Reversal {
  /** The refund, or the dispute's balance transaction. */
  referenceId: string;
  cause: (typeof reversalCauses)[number];
  allocations: readonly RefundAllocation[];
  /** Stripe has moved the money already, so the kind may not refuse. */
  forced: boolean;
  destination?: (typeof refundDestinations)[number];
  goodwill?: boolean;
  restock?: boolean;
  /** The very units that go back, for a kind that tells its units apart. */
  unitIds?: string[] | undefined;
}

/** A charge that Stripe transfers whole to a seller, who is its merchant, less the platform's fee. */
export interface Destination {
  sellerId: string;
  accountId: string;
  feeMinor: bigint;
  keepsFee: boolean;
  /** Stripe returns a fee in proportion to the amount, which is right only if every unit paid the same. */
  feeIsEven: boolean;
}

/**
 * One sort of thing that can be sold. The pipeline owns the order, its payment and its transaction; a kind sees only
 * its own lines, and is called with the order locked.
 */
export interface OrderKind {
  /** Its lines share an order with no other kind's. */
  exclusive?: boolean;
  /** A payment of more or less than was asked settles it too, and its one line becomes worth what came. */
  takesAnyAmount?: boolean;
  /** The fields of a line that only some kinds take. */
  choices?: readonly (typeof lineChoices)[number][];
  orderDefaults?: Pick<Selection, "expires_in_seconds" | "allow_delayed_payment">;
  /** Only reads, because a quote runs it too. */
  price(db: Queries, request: PriceRequest): Promise<Offer>;
  /** Refuses priced lines that cannot share an order. */
  assertTogether?(lines: readonly Line[], wanted: OrderRequest, all: readonly Line[]): void;
  destination?(lines: readonly Line[]): Destination | undefined;
  /** Which of these products have nothing left to reserve. */
  soldOut?(db: Queries, productIds: string[]): Promise<string[]>;
  /** Holds what the lines need, or throws a `Refusal`. Runs at placing, and again for a payment that comes late. */
  reserve(tx: Tx, order: Order, lines: readonly Line[]): Promise<void>;
  /** Refuses a browser's new order that has reserved more than one buyer may. A late payment is not asked again. */
  assertWithinLimits?(tx: Tx, order: Order, lines: readonly Line[]): Promise<void>;
  /** Gives the holds back when the order closes unpaid. */
  release(tx: Tx, order: Order, lines: readonly Line[]): Promise<void>;
  /** Hands over what was held, and says whose the money is: legs that come to minus what the buyer paid. */
  settle(tx: Tx, order: Order, lines: readonly Line[]): Promise<Leg[]>;
  /** How much of the order the buyer has had back in another way, which a refund of ours does not give again. */
  creditedMinor?(db: Queries, orderId: string): Promise<bigint>;
  /** Who bears a refund, if that is not each party its own share. */
  refundedShares?(allocation: RefundAllocation): LineShares;
  /** How many of an allocation's units `reverse` puts back on sale. It only reads, because a preview runs it too. */
  restockedQuantity?(db: Queries, allocation: RefundAllocation, restock: boolean): Promise<number>;
  /** Takes back what was bought, and says who bears it: legs that come to the allocations' amount. */
  reverse(tx: Tx, order: Order, reversal: Reversal): Promise<Leg[]>;
  /** Undoes `reverse` when a chargeback's money returns. */
  restore(tx: Tx, order: Order, reversal: Reversal): Promise<Leg[]>;
}

export type OrderKinds = Readonly<Record<OrderKindName, OrderKind>>;

/** Runs a step of each kind on its lines. Kinds go by name, so that their locks come in one order. */
export async function forEachKind<T>(
  kinds: OrderKinds,
  lines: readonly Line[],
  step: (kind: OrderKind, lines: Line[]) => Promise<T>,
): Promise<T[]> {
  const groups = [...Map.groupBy(lines, (line) => line.kind)].toSorted(([left], [right]) => (left < right ? -1 : 1));
  const results: T[] = [];
  for (const [name, own] of groups) results.push(await step(kinds[name], own));
  return results;
}

/** A catalogue line's product, and its price in the order's currency. */
export function listedPrice({ product, currency, field }: PriceRequest) {
  const price = product?.prices.find((candidate) => candidate.currency === currency);
  if (!product || !price) throw Refusal.ofField("currency_not_offered", `${field}.sku`, `has no price in ${currency}`);
  return { product, price };
}

/** Only an exclusive kind has a destination, so the first line speaks for the order. */
export const destinationOf = (kinds: OrderKinds, { lines }: Order) => kinds[one(lines).kind].destination?.(lines);

export const asRefunded = (kinds: OrderKinds, allocation: RefundAllocation): RefundAllocation => ({
  ...allocation,
  ...kinds[allocation.line.kind].refundedShares?.(allocation),
});
