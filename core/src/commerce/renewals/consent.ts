import { Refusal } from "@moneyspine/contract";
import * as api from "@moneyspine/contract/api";
import { autoRenewals, renewalConsents } from "@moneyspine/db";
import { z } from "zod";
import { findProduct } from "../../payments/catalog/product.ts";
import { audit } from "../../platform/audit/record.ts";
import { lockCustomer, type Customer } from "../../platform/customers/customer.ts";
import type { Queries } from "../../platform/database/pool.ts";
import type { Tx } from "../../platform/database/transaction.ts";
import { updateEntitlement, type Entitlement } from "../subscriptions/entitlement.ts";
import { readPlan, readSubscriptions, type SubscriptionStanding } from "../subscriptions/subscription.ts";
import { readProvider, savedCardOf } from "./provider.ts";

/** The plan that a subscription ends on, which is the one that is renewed. */
export const planToRenew = (db: Queries, { timeline, plan }: SubscriptionStanding) =>
  readPlan(db, timeline.at(-1)?.planVersionId ?? plan.versionId);

export async function setAutoRenewal(
  tx: Tx,
  customer: Customer,
  subscriptionId: string,
  choice: z.output<typeof api.setAutoRenewal.body>,
  actor: string,
): Promise<Entitlement> {
  await lockCustomer(tx, customer.id);
  const standing = (await readSubscriptions(tx, customer.id, tx.now)).find(({ view }) => view.id === subscriptionId);
  if (standing?.view.billing !== "prepaid")
    throw new Refusal("wrong_provider", "Only a prepaid subscription that has time on it is renewed here.");

  let consentId: string | null = null;
  if (choice.method !== "off") {
    const { method, currency } = choice;
    const price = (await findProduct(tx, (await planToRenew(tx, standing)).sku))?.prices.find(
      (candidate) => candidate.currency === currency,
    );
    if (!price) throw Refusal.ofField("currency_not_offered", "currency", "is not one in which the plan has a price");
    if (method === "card" && !(await readProvider(tx)).unattended_charging)
      throw new Refusal("capability_untested", "Charging saved cards is not switched on.");
    if (method === "card" && !(await savedCardOf(tx, customer.id)))
      throw Refusal.ofField("no_saved_card", "method", "needs a card to be saved first");
    consentId = tx.newId("con");
    await tx.insert(renewalConsents).values({
      id: consentId,
      subscriptionId,
      method,
      text: choice.consent_text,
      currency,
      priceMinor: price.unitAmountMinor,
      buyerCountry: choice.country,
      acceptedAt: tx.now,
    });
  }

  const set = { consentId, failures: 0, dueAt: tx.now };
  await tx
    .insert(autoRenewals)
    .values({ subscriptionId, ...set })
    .onConflictDoUpdate({ target: autoRenewals.subscriptionId, set });
  await audit(tx, {
    actor,
    action: consentId ? "auto_renewal.started" : "auto_renewal.stopped",
    subjectId: subscriptionId,
  });
  return updateEntitlement(tx, customer.id);
}
