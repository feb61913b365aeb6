import type { Money } from "@moneyspine/money";
import type Stripe from "stripe";
import { ProviderRefusal } from "../platform/failures.ts";
import { nearestFromStripe, toStripe } from "./amounts.ts";
import { call, listAll, nullIfMissing } from "./call.ts";
import { sendWithEmailIfTaken } from "./email.ts";
import { claimedRow, metadataFor } from "./metadata.ts";
import { isForbidden } from "./permissions.ts";
import type { Runtime } from "./runtime.ts";
import { whileKeyLived, type Write } from "./write.ts";

export function customerParams(runtime: Runtime, { id, email }: { id: string; email: string | null }): object {
  return {
    email: email ?? undefined,
    metadata: metadataFor(runtime, { customer: id }),
  } satisfies Stripe.CustomerCreateParams;
}

/** Makes a Stripe customer, and gives its id. */
export function customerWrite(runtime: Runtime, customerId: string, stored: unknown): Write<string> {
  const params = stored as Stripe.CustomerCreateParams;
  return {
    send: (key) =>
      sendWithEmailIfTaken(
        params.email,
        key,
        async (email, idempotencyKey) =>
          (await call(runtime, (sdk) => sdk.v1.customers.create({ ...params, email }, { idempotencyKey }))).id,
      ),
    async find(attemptedAt) {
      const created = whileKeyLived(attemptedAt);
      const made = await listAll(runtime, (sdk, paging) => sdk.v1.customers.list({ created, ...paging }));
      return made.find((customer) => claimedRow(runtime, customer, "customer") === customerId)?.id;
    },
  };
}

/**
 * Whether a call that named this customer failed because they have been deleted. Stripe refuses a mistyped id in the
 * same words, and only reading the customer tells the two apart. A key that may not read them has to go by the words.
 */
export async function isRefusedAsDeleted(runtime: Runtime, error: unknown, id: string): Promise<boolean> {
  if (!(error instanceof ProviderRefusal) || error.status !== 400) return false;
  try {
    const customer = await call(runtime, (sdk) => sdk.v1.customers.retrieve(id)).catch(nullIfMissing);
    return customer?.deleted === true;
  } catch (failure) {
    if (!isForbidden(failure)) throw failure;
    return error.code === "resource_missing" && error.message.includes(id);
  }
}

export interface BalanceChange {
  id: string;
  /** The balance afterwards, which the next invoice adds to its total. Credit is negative. */
  owed: Money;
}

const toChange = (made: Stripe.CustomerBalanceTransaction): BalanceChange => ({
  id: made.id,
  owed: nearestFromStripe(made.ending_balance, made.currency),
});

/** The withdrawals that we have made at Stripe for an order, each with the row that asked for it. */
export async function listWithdrawals(runtime: Runtime, stripeCustomerId: string, orderId: string) {
  const all = await listAll(runtime, (sdk, paging) =>
    sdk.v1.customers.listBalanceTransactions(stripeCustomerId, paging),
  ).catch(nullIfMissing);
  return (all ?? [])
    .filter((made) => claimedRow(runtime, made, "order") === orderId)
    .map((made) => ({
      ...toChange(made),
      rowId: claimedRow(runtime, made, "withdrawal"),
      amount: nearestFromStripe(made.amount, made.currency),
    }));
}

/** Takes credit off a customer's invoice balance. A negative amount gives it. */
export function withdrawalWrite(
  runtime: Runtime,
  { id, orderId, stripeCustomerId, amount }: { id: string; orderId: string; stripeCustomerId: string; amount: Money },
): Write<BalanceChange> {
  const params = { ...toStripe(amount), metadata: metadataFor(runtime, { order: orderId, withdrawal: id }) };
  return {
    send: (idempotencyKey) =>
      call(runtime, (sdk) =>
        sdk.v1.customers.createBalanceTransaction(stripeCustomerId, params, { idempotencyKey }),
      ).then(toChange),
    async find(attemptedAt) {
      const made = await listAll(runtime, (sdk, paging) =>
        sdk.v1.customers.listBalanceTransactions(stripeCustomerId, { created: whileKeyLived(attemptedAt), ...paging }),
      ).catch(nullIfMissing);
      const found = made?.find((candidate) => claimedRow(runtime, candidate, "withdrawal") === id);
      return found && toChange(found);
    },
  };
}
