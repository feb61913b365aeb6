import { balanceTransactions } from "@moneyspine/db";
import type Stripe from "stripe";
import { fromUnixSeconds } from "../platform/clock.ts";
import { fromStripe, nearestFromStripe } from "./amounts.ts";
import { allAtStripe, askStripe, expanded, stripeId } from "./client.ts";
import type { Runtime } from "./runtime.ts";

/** One balance transaction, in our units. */
export type BalanceTransaction = Pick<
  typeof balanceTransactions.$inferSelect,
  | "id"
  | "type"
  | "objectId"
  | "currency"
  | "amountMinor"
  | "feeMinor"
  | "objectCurrency"
  | "objectAmountMinor"
  | "occurredAt"
>;

interface StripeObject {
  id: string;
  amount: number;
  currency: string;
}

/** `object` is what the money moved for, with its amount before any conversion. */
export function toBalanceTransaction(
  transaction: Stripe.BalanceTransaction,
  object?: StripeObject,
): BalanceTransaction {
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

/** The object's whole amount, unless the rate shows that another amount moved, as when a dispute is won in part. */
function unitsBeforeConversion(
  { amount, exchange_rate: rate }: Stripe.BalanceTransaction,
  object: StripeObject,
): number {
  const whole = Math.sign(amount) * object.amount;
  // Stripe states a rate to about six figures.
  return rate && Math.abs(whole * rate - amount) > 1 + Math.abs(amount) / 100_000 ? Math.round(amount / rate) : whole;
}

/** The movements of an object whose balance transactions were expanded. Those not made yet are left out. */
export function balanceTransactionsOf(
  object: StripeObject,
  ...transactions: (string | Stripe.BalanceTransaction | null | undefined)[]
): BalanceTransaction[] {
  return transactions.flatMap((transaction) => {
    const found = expanded(transaction ?? null);
    return found ? toBalanceTransaction(found, object) : [];
  });
}

/** One page of the platform's balance transactions, newest first. The cursor is null on the last. */
export async function listBalanceTransactions({ stripe }: Runtime, filter: Stripe.BalanceTransactionListParams) {
  const page = await askStripe(stripe.v1.balanceTransactions.list({ ...filter, expand: ["data.source"], limit: 100 }));
  const transactions: BalanceTransaction[] = [];
  // Issuing and reserves have balances of their own.
  for (const transaction of page.data.filter(({ balance_type: type }) => type === "payments")) {
    transactions.push(toBalanceTransaction(transaction, await objectOf(stripe, transaction)));
  }
  return { transactions, cursor: page.has_more ? (page.data.at(-1)?.id ?? null) : null };
}

export async function* balanceTransactionPages(
  runtime: Runtime,
  filter: Stripe.BalanceTransactionListParams,
): AsyncGenerator<BalanceTransaction[]> {
  let cursor: string | null = null;
  do {
    const page = await listBalanceTransactions(runtime, { ...filter, starting_after: cursor ?? undefined });
    yield page.transactions;
    cursor = page.cursor;
  } while (cursor !== null);
}

/** A reversal clears under its transfer, and a fee's refund under its fee, whichever of the two Stripe names. */
async function objectOf(
  stripe: Stripe,
  { id, type, source }: Stripe.BalanceTransaction,
): Promise<StripeObject | undefined> {
  if (source === null || typeof source === "string" || !("amount" in source && "currency" in source)) return undefined;
  if (source.object === "transfer_reversal") return { ...source, id: stripeId(source.transfer) ?? source.id };
  if (source.object === "fee_refund") return { ...source, id: stripeId(source.fee) ?? source.id };

  if (source.object === "transfer" && type === "transfer_refund") {
    const reversals = await allAtStripe((paging) => stripe.v1.transfers.listReversals(source.id, paging));
    return {
      ...source,
      amount: reversals.find((part) => stripeId(part.balance_transaction) === id)?.amount ?? source.amount,
    };
  }
  if (source.object === "application_fee" && type === "application_fee_refund") {
    const returned = await allAtStripe((paging) => stripe.v1.applicationFees.listRefunds(source.id, paging));
    return {
      ...source,
      amount: returned.find((part) => stripeId(part.balance_transaction) === id)?.amount ?? source.amount,
    };
  }
  return source.object === "charge" ? { ...source, amount: source.amount_captured || source.amount } : source;
}
