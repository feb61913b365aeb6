import { Refusal } from "@moneyspine/contract";
import { codes } from "@moneyspine/db";
import { money, type LineShares } from "@moneyspine/money";
import { eq } from "drizzle-orm";
import { accounts } from "../../ledger/accounts/chart.ts";
import { opposite, signedLeg, type Leg } from "../../ledger/posting/legs.ts";
import { listedPrice, type OrderKind } from "../../orders/kind.ts";
import { reversalLegs } from "../../orders/legs.ts";
import { lockCustomer } from "../../platform/customers/customer.ts";
import { one } from "../../platform/database/pool.ts";
import type { Tx } from "../../platform/database/transaction.ts";
import { addCredit } from "../../wallet/credits.ts";
import { seizeCredit } from "../../wallet/take.ts";
import { assertTopUpInRange } from "../credit/limits.ts";
import { setRevoked } from "../subscriptions/grant.ts";

export type Code = typeof codes.$inferSelect;

export async function lockGift(tx: Tx, orderId: string): Promise<Code> {
  const [gift] = await tx.select().from(codes).where(eq(codes.orderId, orderId)).for("no key update");
  if (!gift) throw new Refusal("not_found", "The order is not a gift that has been paid for.");
  return gift;
}

/** Until it is claimed, what would be the platform's sale is owed to whoever holds the code. */
const heldLegs = ({ taxLegMinor, platformLegMinor, promotionLegMinor }: LineShares, currency: string): Leg[] => [
  signedLeg(accounts.taxPayable, money(taxLegMinor, currency)),
  signedLeg(accounts.giftsPayable, money(platformLegMinor, currency)),
  signedLeg(accounts.promotions, money(-promotionLegMinor, currency)),
];

/** A gift of a plan is taxed when it is bought. A gift of credit is taxed when it is spent. */
export const giftKind: OrderKind = {
  exclusive: true,

  async price(db, request) {
    const offer = { seller: null, walletMayPay: false };
    if (request.product) {
      const { product, price } = listedPrice(request);
      if (product.kind !== "plan") throw Refusal.ofField("unknown_product", "plan", "is not a plan");
      return { ...offer, name: `Gift: ${product.terms.name}`, unitAmountMinor: price.unitAmountMinor };
    }
    const amount = money(request.line.unit_amount_minor ?? 0n, request.currency);
    await assertTopUpInRange(db, amount);
    return { ...offer, name: "Gift of credit", unitAmountMinor: amount.amountMinor };
  },
  reserve: async () => {},
  release: async () => {},

  async settle(tx, { id: orderId, currency }, lines) {
    const line = one(lines);
    await tx.insert(codes).values({
      id: tx.newId("cod"),
      orderId,
      planVersionId: line.productVersionId,
      currency,
      amountMinor: line.platformLegMinor,
      state: "unclaimed",
    });
    return opposite(heldLegs(line, currency));
  },

  async reverse(tx, { id, currency }, reversal) {
    const gift = await lockGift(tx, id);
    const allocation = one(reversal.allocations);
    const isWhole = allocation.quantity > 0;
    if (!reversal.forced && gift.claimedBy) throw new Refusal("gift_claimed");
    if (!reversal.forced && !isWhole) throw new Refusal("not_refundable_so", "A gift is refunded whole.");

    if (!gift.claimedBy) {
      await tx
        .update(codes)
        .set({ amountMinor: gift.amountMinor - allocation.platformLegMinor, state: isWhole ? "revoked" : gift.state })
        .where(eq(codes.id, gift.id));
      return heldLegs(allocation, currency);
    }
    lockCustomer(tx, gift.claimedBy);
    if (!gift.planVersionId)
      return seizeCredit(
        tx,
        { customerId: gift.claimedBy, currency },
        { amountMinor: allocation.amountMinor, sourceId: gift.id },
      );
    if (isWhole) await setRevoked(tx, gift.id, true);
    return reversalLegs(reversal);
  },

  async restore(tx, { id, currency }, reversal) {
    const gift = await lockGift(tx, id);
    const allocation = one(reversal.allocations);
    if (!gift.claimedBy) {
      await tx
        .update(codes)
        .set({
          amountMinor: gift.amountMinor + allocation.platformLegMinor,
          state: allocation.quantity > 0 ? "unclaimed" : gift.state,
        })
        .where(eq(codes.id, gift.id));
      return opposite(heldLegs(allocation, currency));
    }
    lockCustomer(tx, gift.claimedBy);
    if (!gift.planVersionId)
      return [
        await addCredit(tx, { customerId: gift.claimedBy, currency }, [
          { amountMinor: allocation.amountMinor, origin: "bought", expiresAt: null, sourceId: gift.id },
        ]),
      ];
    if (allocation.quantity > 0) await setRevoked(tx, gift.id, false);
    return opposite(reversalLegs(reversal));
  },
};
