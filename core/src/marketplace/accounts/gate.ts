import { Refusal } from "@moneyspine/contract";
import type { AdmitSeller } from "../../orders/catalog/product.ts";
import { addSeconds, hourSeconds } from "../../platform/clock.ts";
import type { Queries } from "../../platform/database/pool.ts";
import { NeedsRefresh } from "../../platform/database/transaction.ts";
import type { Runtime } from "../../stripe/runtime.ts";
import { findAccount, isReachable, isReady, refreshAccount, type PayoutAccount } from "./account.ts";

const answerLifeSeconds = hourSeconds;

/**
 * Lets a sale start only if the seller's account can take its money. A yes counts for an hour, and a no never:
 * in either of the other cases the transaction steps out to ask Stripe.
 */
async function assertAccount(
  runtime: Runtime,
  account: PayoutAccount | undefined,
  suffices: (account: PayoutAccount) => boolean,
  field: string,
): Promise<string> {
  const notReady = () =>
    Refusal.ofField("seller_not_ready", field, "belongs to a seller whose Stripe account is not ready");
  const stripeAccountId = account?.stripeAccountId;
  if (!account || !stripeAccountId) throw notReady();
  if (suffices(account) && account.checkedAt && addSeconds(account.checkedAt, answerLifeSeconds) > runtime.clock.now())
    return stripeAccountId;

  throw new NeedsRefresh(async () => {
    if (!suffices(await refreshAccount(runtime, { id: account.sellerId, stripeAccountId }))) throw notReady();
  });
}

/** Returns the account that a destination charge is to go to. */
export async function assertCanSellTickets(
  runtime: Runtime,
  db: Queries,
  sellerId: string,
  field: string,
): Promise<string> {
  return assertAccount(runtime, await findAccount(db, sellerId), isReady, field);
}

/** Goods are paid out by a plain transfer, which not every pair of countries allows. That is found out before the sale. */
export const goodsGate =
  (runtime: Runtime): AdmitSeller =>
  async (db, sellerId, field) => {
    const account = await findAccount(db, sellerId);
    if (account?.stripeAccountId && !isReachable(runtime, account)) {
      const route = `from ${runtime.installation.country} to ${account.country}`;
      throw Refusal.ofField(
        "seller_unreachable",
        field,
        `belongs to a seller who cannot be paid: Stripe makes no transfers ${route}`,
      );
    }
    if (!runtime.settings.SELL_BEFORE_ONBOARDING)
      await assertAccount(runtime, account, ({ canReceive }) => canReceive, field);
  };
