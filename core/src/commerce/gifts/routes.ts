import { Refusal, type TokenHolder } from "@moneyspine/contract";
import * as api from "@moneyspine/contract/api";
import { codeBatches, codes } from "@moneyspine/db";
import { eq } from "drizzle-orm";
import { buyerView } from "../../orders/details.ts";
import type { OrderRequest } from "../../orders/kind.ts";
import { ordersHeldBy, readOrder } from "../../orders/order.ts";
import { placeOrder } from "../../orders/place.ts";
import type { Payments } from "../../payments/context.ts";
import { atomicCustomerRoute, customerRoute } from "../../platform/customers/paired-routes.ts";
import { byId, olderThan, toPage } from "../../platform/database/paging.ts";
import type { Tx } from "../../platform/database/transaction.ts";
import { atomicRoute, route, type Route } from "../../platform/http/route.ts";
import { requestRefund } from "../../refunds/request.ts";
import { createBatch, readBatches, revokeBatch } from "./batches.ts";
import { lockGift, type Code } from "./kind.ts";
import { redeemCode, rewardView } from "./redeem.ts";
import { hashCode, newSecretCode } from "./spelling.ts";

type OnOrder = { params: { id: string }; holder: TokenHolder | undefined };

export function giftRoutes(payments: Payments): Route[] {
  const { db, random, transact } = payments;
  const neverStored = { forReplay: () => null };

  async function ownGift(tx: Tx, { params, holder }: OnOrder): Promise<Code> {
    return lockGift(tx, (await readOrder(tx, params.id, holder && ordersHeldBy(holder))).id);
  }

  const showGift = (call: OnOrder) =>
    transact(async (tx) => {
      const gift = await ownGift(tx, call);
      return {
        order_id: call.params.id,
        state: gift.state,
        ...(await rewardView(tx, gift)),
        claimed_at: gift.claimedAt,
      };
    });

  async function issueCode(tx: Tx, call: OnOrder) {
    const gift = await ownGift(tx, call);
    if (gift.state !== "unclaimed") throw new Refusal("gift_claimed", `The gift is ${gift.state}.`);
    const code = newSecretCode(random);
    await tx
      .update(codes)
      .set({ secretHash: hashCode(code) })
      .where(eq(codes.id, gift.id));
    return { code };
  }

  return [
    ...atomicCustomerRoute(
      [api.orderGift, api.buyerOrderGift],
      async (tx, customer, { body, idempotencyKey = tx.newId("once") }) => {
        const line = {
          kind: "gift",
          quantity: 1,
          sku: body.plan ?? "gift",
          unit_amount_minor: body.amount_minor,
        } as const;
        const selection: OrderRequest = {
          currency: body.currency,
          buyer: body.buyer,
          lines: [line],
          use_wallet: false,
          provider: "stripe",
        };
        return buyerView(
          payments,
          tx,
          await placeOrder(payments, tx, { customer, key: `gift:${idempotencyKey}`, selection }),
        );
      },
    ),
    ...[api.getGift, api.buyerGetGift].map((endpoint) => route(endpoint, showGift)),
    ...[api.issueGiftCode, api.buyerIssueGiftCode].map((endpoint) => atomicRoute(endpoint, issueCode, neverStored)),
    ...[api.revokeGift, api.buyerRevokeGift].map((endpoint) =>
      route(endpoint, async (call) => {
        await showGift(call);
        await requestRefund(payments, call.params.id, {
          key: "gift_revoked",
          origin: "request",
          destination: "original",
          actor: call.holder ? "buyer" : call.caller,
        });
        return showGift(call);
      }),
    ),
    ...customerRoute([api.redeemCode, api.buyerRedeemCode], ({ externalId, body }) =>
      redeemCode(payments, externalId, body.code),
    ),

    atomicRoute(api.createCodeBatch, (tx, { body, caller }) => createBatch(tx, random, body, caller), {
      forReplay: (batch) => ({ ...batch, codes: null }),
    }),
    atomicRoute(api.revokeCodeBatch, (tx, { params, body, caller }) =>
      revokeBatch(tx, params.id, { actor: caller, ...body }),
    ),
    route(api.listCodeBatches, async ({ query }) =>
      toPage(await readBatches(db, olderThan(codeBatches.id, query.cursor), query.limit + 1), query.limit, byId),
    ),
  ];
}
