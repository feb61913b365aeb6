import * as api from "@moneyspine/contract/api";
import { topUpLimits } from "@moneyspine/db";
import { z } from "zod";
import { buyerView, serviceView } from "../../orders/details.ts";
import { placeOrder, type PlacementRequest } from "../../orders/place.ts";
import type { Payments } from "../../payments/context.ts";
import { assertBrowserMayUse } from "../../payments/providers/manual/provider.ts";
import { audit } from "../../platform/audit/record.ts";
import { customerOf } from "../../platform/auth/buyer-tokens.ts";
import { ensureCustomer } from "../../platform/customers/customer.ts";
import type { Tx } from "../../platform/database/transaction.ts";
import { atomicRoute, route, type Route } from "../../platform/http/route.ts";

const limitsView = (limits: typeof topUpLimits.$inferSelect) => ({
  currency: limits.currency,
  minimum_minor: limits.minimumMinor,
  maximum_minor: limits.maximumMinor,
  daily_minor: limits.dailyMinor,
});

export function topUpRoutes(payments: Payments): Route[] {
  async function placeTopUp(
    tx: Tx,
    externalId: string,
    key: PlacementRequest["key"],
    { amount_minor: amountMinor, ...choices }: z.output<typeof api.createTopUp.body>,
  ) {
    const line = { kind: "top_up", sku: "top_up", quantity: 1, unit_amount_minor: amountMinor } as const;
    const customer = await ensureCustomer(tx, externalId);
    return placeOrder(payments, tx, { customer, key, selection: { ...choices, use_wallet: false, lines: [line] } });
  }

  return [
    atomicRoute(api.createTopUp, async (tx, { params, body, idempotencyKey = tx.newId("once") }) =>
      serviceView(payments, tx, await placeTopUp(tx, params.external_id, `top_up:${idempotencyKey}`, body)),
    ),
    atomicRoute(api.buyerCreateTopUp, async (tx, { holder, body, idempotencyKey = tx.newId("once") }) => {
      assertBrowserMayUse(payments.settings, body.provider);
      return buyerView(payments, tx, await placeTopUp(tx, customerOf(holder), `browser:${idempotencyKey}`, body));
    }),

    atomicRoute(api.setTopUpLimits, async (tx, { params: { currency }, body, caller }) => {
      const set = { minimumMinor: body.minimum_minor, maximumMinor: body.maximum_minor, dailyMinor: body.daily_minor };
      await tx
        .insert(topUpLimits)
        .values({ currency, ...set })
        .onConflictDoUpdate({ target: topUpLimits.currency, set });
      await audit(tx, { actor: caller, action: "top_up_limits.set", subjectId: currency });
      return limitsView({ currency, ...set });
    }),
    route(api.listTopUpLimits, async () => ({
      data: (await payments.db.select().from(topUpLimits).orderBy(topUpLimits.currency)).map(limitsView),
    })),
  ];
}
