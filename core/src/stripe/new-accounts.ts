import type Stripe from "stripe";
import { unixSeconds } from "../platform/clock.ts";
import { ProviderRefusal } from "../platform/failures.ts";
import { call, listAll } from "./call.ts";
import { claimedRow, metadataFor } from "./metadata.ts";
import { isForbidden } from "./permissions.ts";
import type { Runtime } from "./runtime.ts";
import { whileKeyLived, type Write } from "./write.ts";

export interface AccountHolder {
  country: string;
  email?: string | undefined;
}

const requested = { requested: true };

/** An Express account that can be the merchant of a destination charge and receive transfers, in each API's words. */
export function accountParams(
  runtime: Runtime,
  sellerId: string,
  { country, email }: AccountHolder,
): Record<"v1" | "v2", object> {
  const metadata = metadataFor(runtime, { seller: sellerId });
  return {
    v2: {
      // v2 makes no recipient without an address. Mail to this domain reaches nobody.
      contact_email: email ?? `${sellerId}@example.com`,
      identity: { country },
      dashboard: "express",
      defaults: { responsibilities: { fees_collector: "application", losses_collector: "application" } },
      configuration: {
        merchant: { capabilities: { card_payments: requested } },
        recipient: { capabilities: { stripe_balance: { stripe_transfers: requested } } },
      },
      metadata,
    } satisfies Stripe.V2.Core.AccountCreateParams,
    v1: {
      country,
      email,
      controller: {
        stripe_dashboard: { type: "express" },
        fees: { payer: "application" },
        losses: { payments: "application" },
      },
      capabilities: { card_payments: requested, transfers: requested },
      metadata,
    } satisfies Stripe.AccountCreateParams,
  };
}

/** Whether Stripe says that the platform has no Accounts v2. */
export const lacksV2 = ({ code }: ProviderRefusal) => code?.endsWith("accounts_v2_access_blocked") === true;

/** Whether Stripe says that the platform has no Accounts v1. That refusal has no code. */
export const lacksV1 = ({ message }: ProviderRefusal) => message.includes("/v2/core/accounts");

type IsOurs = (account: { id: string; metadata?: Stripe.Metadata | null }) => boolean;

/** Whether an account was made for this seller, and is not one that they have since left. */
export const isMadeFor =
  (runtime: Runtime, sellerId: string, formerIds: readonly string[]): IsOurs =>
  (account) =>
    claimedRow(runtime, account, "seller") === sellerId && !formerIds.includes(account.id);

/** Makes an account with the API that the stored parameters are for, and gives its id. */
export function accountWrite(runtime: Runtime, stored: unknown, isOurs: IsOurs): Write<string> {
  const isV1 = (stored as Stripe.AccountCreateParams).controller !== undefined;
  return isV1
    ? v1Write(runtime, isOurs, stored as Stripe.AccountCreateParams)
    : v2Write(runtime, isOurs, stored as Stripe.V2.Core.AccountCreateParams);
}

const v1Write = (runtime: Runtime, isOurs: IsOurs, params: Stripe.AccountCreateParams): Write<string> => ({
  send: async (idempotencyKey) => (await call(runtime, (sdk) => sdk.v1.accounts.create(params, { idempotencyKey }))).id,
  find: (attemptedAt) => findThroughV1(runtime, isOurs, attemptedAt),
});

/** v1 lists accounts of both kinds. */
async function findThroughV1(runtime: Runtime, isOurs: IsOurs, attemptedAt: Date): Promise<string | undefined> {
  const created = whileKeyLived(attemptedAt);
  const all = await listAll(runtime, (sdk, paging) => sdk.v1.accounts.list({ created, ...paging }));
  return all.find(isOurs)?.id;
}

const v2Write = (runtime: Runtime, isOurs: IsOurs, params: Stripe.V2.Core.AccountCreateParams): Write<string> => ({
  send: async (idempotencyKey) =>
    (await call(runtime, (sdk) => sdk.v2.core.accounts.create(params, { idempotencyKey }))).id,
  find: (attemptedAt) =>
    call(runtime, async (sdk) => {
      // v2's list has no filter by time. It runs newest first, and the SDK fetches each page when it is reached.
      for await (const account of sdk.v2.core.accounts.list({ limit: 20 })) {
        if (unixSeconds(new Date(account.created)) < whileKeyLived(attemptedAt).gte) break;
        if (isOurs(account)) return account.id;
      }
      return undefined;
    }).catch((error: unknown) => {
      if (error instanceof ProviderRefusal || isForbidden(error)) return findThroughV1(runtime, isOurs, attemptedAt);
      throw error;
    }),
});
