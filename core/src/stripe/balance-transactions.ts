import type Stripe from "stripe";
import { fromUnixSeconds, unixSeconds } from "../platform/clock.ts";
import { fromStripe, nearestFromStripe } from "./amounts.ts";
import { call, cursorAfter, listAll, pageSize } from "./call.ts";
import { claimsOf, type ClaimedObject } from "./claims.ts";
import { createdSince, expanded, stripeId } from "./fields.ts";
import type { Runtime } from "./runtime.ts";

/** One balance transaction, in our units. */
export interface BalanceTransaction {
  id: string;
  type: string;
  /** The object under which it clears. */
  objectId: string;
  currency: string;
  amountMinor: bigint;
  feeMinor: bigint;
  /** The amount before Stripe converted it to the balance's currency. */
  objectCurrency: string;
  objectAmountMinor: bigint;
  occurredAt: Date;
}

interface StripeObject {
  object: string;
  id: string;
  amount: number;
  currency: string;
}

/** `object` is what the money moved for, with its amount before any conversion. */
function toBalanceTransaction(transaction: Stripe.BalanceTransaction, object?: StripeObject): BalanceTransaction {
  const settled = fromStripe(transaction.amount, transaction.currency);
  const converted = object && object.currency !== transaction.currency;
  const presented = converted
    ? nearestFromStripe(unitsBeforeConversion(transaction, object), object.currency)
    : settled;
  return {
    id: transaction.id,
    type: transaction.type,
    objectId: object?.id ?? stripeId(transaction.source) ?? transaction.id,
    ...settled,
    feeMinor: fromStripe(transaction.fee, transaction.currency).amountMinor,
    objectCurrency: presented.currency,
    objectAmountMinor: presented.amountMinor,
    occurredAt: fromUnixSeconds(transaction.created),
  };
}

/** The object's whole amount. Only a dispute can come back in part, and then only the rate shows how much. */
function unitsBeforeConversion(
  { amount, exchange_rate: rate }: Stripe.BalanceTransaction,
  object: StripeObject,
): number {
  const whole = Math.sign(amount) * object.amount;
  if (object.object !== "dispute") return whole;
  // Stripe states a rate to about six figures.
  return rate && Math.abs(whole * rate - amount) > 1 + Math.abs(amount) / 100_000 ? Math.round(amount / rate) : whole;
}

/** An object's balance transactions, which the call expanded. Those not made yet are left out. */
export function balanceTransactionsOf(
  object: StripeObject,
  ...transactions: (string | Stripe.BalanceTransaction | null | undefined)[]
): BalanceTransaction[] {
  return transactions.flatMap((transaction) => {
    const found = expanded(transaction ?? null);
    return found ? toBalanceTransaction(found, object) : [];
  });
}

/**
 * How much of a fee went back. The refund's own amount is no guide, because it is in the seller's currency: a fee of 30 USD
 * can go back as 41 CAD, and take 30 USD from our balance. A converted fee that goes back whole cancels itself exactly.
 */
export function feeReturnedBy(transaction: Stripe.BalanceTransaction, fee: Stripe.ApplicationFee): StripeObject {
  const { id, object } = fee;
  const isWhole = fee.refunded && fee.refunds.data.length === 1 && fee.currency !== transaction.currency;
  return isWhole
    ? { id, object, amount: fee.amount, currency: fee.currency }
    : { id, object, amount: -transaction.amount, currency: transaction.currency };
}

type Filter = { since: Date } | { payoutId: string };

/** One page of the platform's balance transactions, newest first, each with what Stripe says it was for. */
export async function listWithSources(runtime: Runtime, params: Stripe.BalanceTransactionListParams) {
  const page = await call(runtime, (sdk) =>
    sdk.v1.balanceTransactions.list({ ...params, expand: ["data.source"], limit: pageSize }),
  );
  const rows = [];
  // Issuing and reserves have balances of their own.
  for (const listed of page.data.filter(({ balance_type: type }) => type === "payments")) {
    const source = await sourceOf(runtime, listed);
    rows.push({ listed, source, transaction: toBalanceTransaction(listed, objectOf(listed, source)) });
  }
  return { page, rows };
}

/** The cursor is null on the last page. */
export async function listBalanceTransactions(runtime: Runtime, filter: Filter, cursor: string | null) {
  const { page, rows } = await listWithSources(runtime, {
    ...("since" in filter ? { created: createdSince(filter.since) } : { payout: filter.payoutId }),
    starting_after: cursor ?? undefined,
  });
  return {
    transactions: rows.map(({ transaction }) => transaction),
    claims: rows.flatMap(({ source }) => (source ? claimsOf(runtime, source) : [])),
    cursor: cursorAfter(page),
  };
}

export async function* balanceTransactionPages(
  runtime: Runtime,
  filter: Filter,
): AsyncGenerator<{ transactions: BalanceTransaction[]; claims: ClaimedObject[] }> {
  let cursor: string | null = null;
  do {
    const page = await listBalanceTransactions(runtime, filter, cursor);
    yield page;
    cursor = page.cursor;
  } while (cursor !== null);
}

/** Without its object, so only the amount and the fee are to be relied on. */
export async function readBalanceTransaction(runtime: Runtime, id: string): Promise<BalanceTransaction> {
  return toBalanceTransaction(await call(runtime, (sdk) => sdk.v1.balanceTransactions.retrieve(id)));
}

export async function hasHistoryBefore(runtime: Runtime, time: Date): Promise<boolean> {
  const created = { lt: unixSeconds(time) };
  return (await call(runtime, (sdk) => sdk.v1.balanceTransactions.list({ created, limit: 1 }))).data.length > 0;
}

/** Stripe may name a transfer or its reversal, and a fee or its refund. This gives the reversal, and the fee. */
async function sourceOf(runtime: Runtime, { id, type, source }: Stripe.BalanceTransaction) {
  if (source === null || typeof source === "string") return undefined;
  if (source.object === "fee_refund")
    return call(runtime, (sdk) => sdk.v1.applicationFees.retrieve(stripeId(source.fee) ?? ""));
  if (source.object !== "transfer" || type !== "transfer_refund") return source;
  const reversals = source.reversals.has_more
    ? await listAll(runtime, (sdk, paging) => sdk.v1.transfers.listReversals(source.id, paging))
    : source.reversals.data;
  return reversals.find((part) => stripeId(part.balance_transaction) === id) ?? source;
}

/** A reversal clears under its transfer, and a fee's refund under its fee. */
function objectOf(
  transaction: Stripe.BalanceTransaction,
  source: Stripe.BalanceTransactionSource | undefined,
): StripeObject | undefined {
  if (!source || !("amount" in source && "currency" in source)) return undefined;
  if (source.object === "transfer_reversal") return { ...source, id: stripeId(source.transfer) ?? source.id };
  if (source.object === "application_fee" && transaction.type === "application_fee_refund")
    return feeReturnedBy(transaction, source);
  return source.object === "charge" ? { ...source, amount: source.amount_captured || source.amount } : source;
}
