import { Refusal } from "@moneyspine/contract";
import { addOnGrants, planGrants } from "@moneyspine/db";
import { proratedAddOnMinor } from "@moneyspine/money";
import { and, eq, sql } from "drizzle-orm";
import { z } from "zod";
import { opposite } from "../../ledger/posting/legs.ts";
import { listedPrice, type OrderKind, type Reversal } from "../../orders/kind.ts";
import { reversalLegs, saleLegs } from "../../orders/legs.ts";
import type { Order } from "../../orders/order.ts";
import { daySeconds } from "../../platform/clock.ts";
import { idsWhere } from "../../platform/database/paging.ts";
import { one } from "../../platform/database/pool.ts";
import type { Tx } from "../../platform/database/transaction.ts";
import type { Runtime } from "../../stripe/runtime.ts";
import { walletOf } from "../../wallet/holds.ts";
import { updateEntitlement } from "../subscriptions/entitlement.ts";
import { namedSubscription } from "../subscriptions/kind.ts";
import { grantsOf } from "../subscriptions/subscription.ts";
import { layOut, stretchAt } from "../subscriptions/timeline.ts";

/** Without a grant, it goes with the plan in its own order. */
export const addOnLineTerms = z.object({ subscription: z.string().optional(), plan_grant: z.string().optional() });

async function changeQuantity(tx: Tx, order: Order, { allocations }: Reversal, sign: 1 | -1): Promise<void> {
  for (const { line, quantity } of allocations) {
    await tx
      .update(addOnGrants)
      .set({ quantity: sql`${addOnGrants.quantity} + ${sign * quantity}` })
      .where(and(eq(addOnGrants.orderId, order.id), eq(addOnGrants.productVersionId, line.productVersionId ?? "")));
  }
  await updateEntitlement(tx, walletOf(order).customerId);
}

/** Capacity on top of a prepaid plan, for one term. Its name sorts after `plan`, so it settles after the plan has. */
export const addOnKind = ({ clock }: Runtime): OrderKind => ({
  choices: ["subscription"],

  async price(db, request) {
    const { product, price } = listedPrice(request);
    const offer = {
      name: product.terms.name,
      unitAmountMinor: price.unitAmountMinor,
      seller: null,
      walletMayPay: true,
    };
    const now = clock.now();
    const named = await namedSubscription(db, request, now);
    if (!named) return { ...offer, terms: {} };

    const term = named.timeline.filter(
      ({ grant, end }) => grant.id === stretchAt(named.timeline, now)?.grant.id && end > now.getTime(),
    );
    if (term.length === 0) throw Refusal.ofField("invalid_line", `${request.field}.subscription`, "has ended");
    const remainingSeconds =
      term.reduce((total, { start, end }) => total + end - Math.max(start, now.getTime()), 0) / 1000;
    const listMinor = proratedAddOnMinor(price.unitAmountMinor, request.line.quantity, {
      remainingSeconds,
      periodSeconds: named.plan.duration_days * daySeconds,
    });
    return { ...offer, listMinor, terms: { subscription: named.view.id, plan_grant: one(term).grant.id } };
  },

  assertTogether(lines, _wanted, all) {
    for (const line of lines) {
      const field = `lines.${line.position}`;
      if (lines.find(({ sku }) => sku === line.sku) !== line)
        throw Refusal.ofField("invalid_line", `${field}.sku`, "is in the order twice; use quantity");
      if (!addOnLineTerms.parse(line.kindTerms).plan_grant && !all.some(({ kind }) => kind === "plan")) {
        throw Refusal.ofField("invalid_line", `${field}.subscription`, "is needed unless the order has a plan");
      }
    }
  },

  async reserve(tx, _order, lines) {
    for (const line of lines) {
      const { subscription, plan_grant: grantId } = addOnLineTerms.parse(line.kindTerms);
      if (
        subscription &&
        !layOut(await grantsOf(tx, subscription)).some(
          ({ grant, end }) => grant.id === grantId && end > tx.now.getTime(),
        )
      ) {
        throw Refusal.ofField(
          "invalid_line",
          `lines.${line.position}.subscription`,
          "has left the term that this was priced for",
        );
      }
    }
  },
  release: async () => {},

  async settle(tx, order, lines) {
    const [own] = await idsWhere(tx, planGrants.id, eq(planGrants.sourceId, order.id));
    await tx.insert(addOnGrants).values(
      lines.map((line) => ({
        orderId: order.id,
        productVersionId: line.productVersionId ?? "",
        planGrantId: addOnLineTerms.parse(line.kindTerms).plan_grant ?? own ?? "",
        quantity: line.quantity,
      })),
    );
    await updateEntitlement(tx, walletOf(order).customerId);
    return lines.flatMap(saleLegs);
  },

  reverse: (tx, order, reversal) => changeQuantity(tx, order, reversal, -1).then(() => reversalLegs(reversal)),
  restore: (tx, order, reversal) => changeQuantity(tx, order, reversal, 1).then(() => opposite(reversalLegs(reversal))),
});
