import { Refusal } from "@moneyspine/contract";
import * as api from "@moneyspine/contract/api";
import { providerSettings, savedCards } from "@moneyspine/db";
import { money } from "@moneyspine/money";
import { and, eq } from "drizzle-orm";
import { z } from "zod";
import { placeOrder } from "../../orders/place.ts";
import { cancelOrder } from "../../payments/attempts/close.ts";
import { chargeSavedCard } from "../../payments/attempts/off-session.ts";
import type { Payments } from "../../payments/context.ts";
import { audit } from "../../platform/audit/record.ts";
import { seal, unseal } from "../../platform/config/sealing.ts";
import type { Settings } from "../../platform/config/settings.ts";
import { findCustomer } from "../../platform/customers/customer.ts";
import type { Queries } from "../../platform/database/pool.ts";
import type { Tx } from "../../platform/database/transaction.ts";
import { assertReturnUrls } from "../../platform/http/return-urls.ts";
import { toJson } from "../../platform/json.ts";
import { requestRefund } from "../../refunds/request.ts";
import type { SavedCard } from "../../stripe/payment-intents.ts";
import type { Runtime } from "../../stripe/runtime.ts";

const sealedTerms = z.object({ return_url: z.string(), charge_description: z.string().optional() });
const isStripe = eq(providerSettings.provider, "stripe");

export async function readProvider(db: Queries) {
  const [row] = await db.select().from(providerSettings).where(isStripe);
  return {
    unattended_charging: row?.offSessionCharging ?? false,
    capability_passed_at: row?.capabilityPassedAt ?? null,
  };
}

/** The settings for charging saved cards, or undefined while that is switched off. */
export async function offSessionTerms({ db, settings }: Runtime) {
  const [row] = await db
    .select()
    .from(providerSettings)
    .where(and(isStripe, eq(providerSettings.offSessionCharging, true)));
  return row?.sealedSettings ? sealedTerms.parse(JSON.parse(await unseal(settings, row.sealedSettings))) : undefined;
}

export async function configureProvider(
  settings: Settings,
  tx: Tx,
  { unattended_charging: offSessionCharging, ...terms }: z.output<typeof api.configureProvider.body>,
  actor: string,
) {
  assertReturnUrls(settings, { return_url: terms.return_url });
  await tx.insert(providerSettings).values({ provider: "stripe" }).onConflictDoNothing();
  if (offSessionCharging && !(await readProvider(tx)).capability_passed_at)
    throw new Refusal("capability_untested", "Pass a capability test first.");
  await tx
    .update(providerSettings)
    .set({ offSessionCharging, sealedSettings: await seal(settings, toJson(terms)) })
    .where(isStripe);
  await audit(tx, { actor, action: "provider.configured", subjectId: "stripe" });
  return readProvider(tx);
}

export async function savedCardOf(db: Queries, customerId: string): Promise<SavedCard | undefined> {
  const [card] = await db.select().from(savedCards).where(eq(savedCards.customerId, customerId));
  return card;
}

/** Does for real what a renewal will do, through an order of its own, so that the books still tie. Stripe keeps its fee. */
export async function testCapability(payments: Payments, externalId: string, actor: string) {
  const { db, transact, installation, providers } = payments;
  const customer = await findCustomer(db, externalId);
  const card = customer && (await savedCardOf(db, customer.id));
  if (!customer || !card) throw Refusal.ofField("capability_untested", "customer", "has no saved card");

  const currency = installation.defaultCurrency ?? "USD";
  const line = {
    sku: "capability_test",
    name: "Capability test",
    quantity: 1,
    unit_amount_minor: providers.savedCard.roundUp(money(1n, currency)),
  };
  const selection = { currency, lines: [line], buyer: {}, use_wallet: false, provider: "stripe" as const };
  const order = await transact((tx) =>
    placeOrder(payments, tx, { customer, key: `service:${tx.newId("once")}`, selection }),
  );
  const outcome = await chargeSavedCard(payments, order.id, card);
  if (outcome !== "paid") {
    await cancelOrder(payments, order.id, actor);
    throw new Refusal("capability_untested", `The test charge ended in ${outcome}.`);
  }
  const refund = await requestRefund(payments, order.id, {
    key: "capability_test",
    origin: "request",
    destination: "original",
    actor,
  });
  if (refund.providerRefundId === null || refund.state === "failed")
    throw new Refusal("capability_untested", `The test charge was not refunded: ${refund.id} is ${refund.state}.`);

  return transact(async (tx) => {
    const set = { capabilityPassedAt: tx.now };
    await tx
      .insert(providerSettings)
      .values({ provider: "stripe", ...set })
      .onConflictDoUpdate({ target: providerSettings.provider, set });
    await audit(tx, { actor, action: "provider.tested", subjectId: "stripe" });
    return readProvider(tx);
  });
}
