import { Refusal } from "@moneyspine/contract";
import * as api from "@moneyspine/contract/api";
import { autoRenewals, productPrices, products, productVersions, renewalConsents } from "@moneyspine/db";
import { and, eq, inArray } from "drizzle-orm";
import { z } from "zod";
import { findProduct, readProducts } from "../../orders/catalog/product.ts";
import type { Line } from "../../orders/order.ts";
import { audit } from "../../platform/audit/record.ts";
import { lockCustomer, type Customer } from "../../platform/customers/customer.ts";
import type { Queries } from "../../platform/database/pool.ts";
import type { Tx } from "../../platform/database/transaction.ts";
import { updateEntitlement, type Entitlement } from "../subscriptions/entitlement.ts";
import { readPlan, readSubscriptions, type CurrentSubscription, type Plan } from "../subscriptions/subscription.ts";
import { readProvider, savedCardOf } from "./provider.ts";

export type Consent = typeof renewalConsents.$inferSelect;

/** The plan that the customer last chose: by an order, or by consenting. Time from a code chooses nothing. */
export function planToRenew(db: Queries, { timeline, plan }: CurrentSubscription, consent?: Consent): Promise<Plan> {
  const [ordered] = timeline
    .map(({ grant }) => grant)
    .filter(({ sourceId, grantedAt }) => sourceId.startsWith("ord_") && (!consent || grantedAt >= consent.acceptedAt))
    .toSorted((left, right) => right.sequence - left.sequence);
  return readPlan(db, (ordered ?? consent ?? timeline.at(-1))?.planVersionId ?? plan.versionId);
}

/** Makes the test of a renewal's line: it costs no more than the customer agreed to, or for an add-on has paid before. */
export async function agreedTerms(
  db: Queries,
  consent: Consent,
  { addOns }: CurrentSubscription,
): Promise<(line: Line) => boolean> {
  const agreed = await db
    .select({ id: productVersions.id, productId: productVersions.productId, priceMinor: productPrices.unitAmountMinor })
    .from(productVersions)
    .innerJoin(
      productPrices,
      and(eq(productPrices.versionId, productVersions.id), eq(productPrices.currency, consent.currency)),
    )
    .where(
      inArray(productVersions.id, [
        consent.planVersionId,
        ...consent.addOnVersionIds,
        ...addOns.map(({ versionId }) => versionId),
      ]),
    );
  return (line) =>
    agreed.some(
      ({ id, productId, priceMinor }) =>
        (line.kind === "plan" ? id === consent.planVersionId : productId === line.productId) &&
        line.unitAmountMinor <= priceMinor,
    );
}

export async function setAutoRenewal(
  tx: Tx,
  customer: Customer,
  subscriptionId: string,
  choice: z.output<typeof api.setAutoRenewal.body>,
  actor: string,
): Promise<Entitlement> {
  lockCustomer(tx, customer.id);
  const subscription = (await readSubscriptions(tx, customer.id, tx.now)).find(
    ({ view }) => view.id === subscriptionId,
  );
  if (subscription?.view.billing !== "prepaid")
    throw new Refusal("wrong_provider", "Only a prepaid subscription that has time on it is renewed here.");

  let consentId: string | null = null;
  if (choice.method !== "off") {
    const { method, currency } = choice;
    const onSale = await findProduct(tx, (await planToRenew(tx, subscription)).sku);
    if (!onSale?.prices.some((price) => price.currency === currency))
      throw Refusal.ofField("currency_not_offered", "currency", "is not one in which the plan has a price");
    if (method === "card" && !(await readProvider(tx)).unattended_charging)
      throw new Refusal("capability_untested", "Charging saved cards is not switched on.");
    if (method === "card" && !(await savedCardOf(tx, customer.id)))
      throw Refusal.ofField("no_saved_card", "method", "needs a card to be saved first");
    const skus = subscription.addOns.map(({ sku }) => sku);
    const addOns = await readProducts(tx, inArray(products.sku, skus), skus.length);
    consentId = tx.newId("con");
    await tx.insert(renewalConsents).values({
      id: consentId,
      subscriptionId,
      method,
      text: choice.consent_text,
      currency,
      planVersionId: onSale.terms.id,
      addOnVersionIds: addOns.map(({ terms }) => terms.id),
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
