import { Refusal, type OrderKindName } from "@moneyspine/contract";
import { Amount } from "@moneyspine/contract/api";
import { orders, promotionCodes, promotions, promotionUses } from "@moneyspine/db";
import { allocate, least, money, shareHalfUp, sumOver, type Money } from "@moneyspine/money";
import { and, count, eq, gt, inArray, type SQL } from "drizzle-orm";
import { z } from "zod";
import type { OrderHook } from "../../orders/hook.ts";
import type { PriceRequest } from "../../orders/kind.ts";
import { totalMinor } from "../../orders/price.ts";
import { one, type Queries } from "../../platform/database/pool.ts";
import type { Store } from "../../platform/store.ts";

type Found = typeof promotions.$inferSelect & { code: typeof promotionCodes.$inferSelect };

const refuse = (why: string) => Refusal.ofField("promotion_refused", "promotion_code", why);

async function findByCode(db: Queries, code: string): Promise<Found> {
  const [row] = await db
    .select({ promotion: promotions, code: promotionCodes })
    .from(promotionCodes)
    .innerJoin(promotions, eq(promotions.id, promotionCodes.promotionId))
    .where(eq(promotionCodes.code, code));
  if (!row?.code.active || !row.promotion.active) throw refuse("is not known, or has been withdrawn");
  return { ...row.promotion, code: row.code };
}

/** Counts the uses of other orders. Only under the promotion's lock is the answer final. */
async function assertUsesLeft(db: Queries, promotion: Found, customer: PriceRequest["customer"]): Promise<void> {
  const { id, code, maxUses, maxUsesPerCustomer, newCustomersOnly } = promotion;
  const reached = async (limit: number | null, only?: SQL) =>
    limit !== null &&
    one(
      await db
        .select({ uses: count() })
        .from(promotionUses)
        .where(and(eq(promotionUses.promotionId, id), only)),
    ).uses >= limit;
  if ((await reached(maxUses)) || (await reached(code.maxUses, eq(promotionUses.code, code.code))))
    throw refuse("has been used up");

  if (!customer && (maxUsesPerCustomer !== null || newCustomersOnly)) throw refuse("is not for guests");
  if (customer?.id === undefined) return;
  if (await reached(newCustomersOnly ? 1 : maxUsesPerCustomer, eq(promotionUses.customerId, customer.id)))
    throw refuse("has been used by this customer as often as it can be");
  if (
    newCustomersOnly &&
    (
      await db
        .select({ id: orders.id })
        .from(orders)
        .where(and(eq(orders.customerId, customer.id), gt(orders.paidMinor, 0n)))
        .limit(1)
    ).length > 0
  ) {
    throw refuse("is for new customers only");
  }
}

function discountMinor({ basisPoints, amounts }: Found, eligible: Money): bigint {
  if (basisPoints !== null) return shareHalfUp(eligible.amountMinor, BigInt(basisPoints), 10_000n);
  const fixed = z
    .array(Amount)
    .parse(amounts)
    .find(({ currency }) => currency === eligible.currency);
  if (!fixed) throw refuse(`does not apply in ${eligible.currency}`);
  return least(fixed.amount_minor, eligible.amountMinor);
}

/** Shipping is left out. So are credit and gifts, which are money, and tickets, whose price is their creator's. */
const discountedKinds: OrderKindName[] = ["product", "plan", "plan_add_on"];

export const promotionHook = ({ clock }: Store): OrderHook => ({
  async discount(db, { promotion_code: code, currency }, lines, customer) {
    if (code === undefined) return [];
    const promotion = await findByCode(db, code);
    const { startsAt, endsAt, skus, sellerId } = promotion;
    if (startsAt && clock.now() < startsAt) throw refuse(`is not valid until ${startsAt.toISOString()}`);
    if (endsAt && clock.now() >= endsAt) throw refuse(`ended at ${endsAt.toISOString()}`);
    const eligible = lines.filter(
      (line) =>
        discountedKinds.includes(line.kind) &&
        (skus?.includes(line.sku) ?? true) &&
        [null, line.sellerId].includes(sellerId) &&
        totalMinor(line) > 0n,
    );
    if (eligible.length === 0) throw refuse("applies to nothing in this order");
    if (eligible.some((line) => line.taxAmounts))
      throw refuse("would change a price whose tax is given exactly. Give the line a discount_minor instead");
    await assertUsesLeft(db, promotion, customer);
    const offMinor = discountMinor(promotion, money(sumOver(eligible, totalMinor), currency));
    return allocate(offMinor, eligible, totalMinor).map((part) => ({ ...part, sellerBears: sellerId !== null }));
  },

  async reserve(tx, { id: orderId, promotionCode: code, customerId }) {
    if (code === null) return;
    const owner = tx
      .select({ id: promotionCodes.promotionId })
      .from(promotionCodes)
      .where(eq(promotionCodes.code, code));
    await tx.select({ id: promotions.id }).from(promotions).where(inArray(promotions.id, owner)).for("no key update");
    const promotion = await findByCode(tx, code);
    await assertUsesLeft(tx, promotion, customerId === null ? null : { id: customerId });
    await tx.insert(promotionUses).values({ orderId, promotionId: promotion.id, code, customerId });
  },

  async release(tx, order) {
    if (order.promotionCode !== null) await tx.delete(promotionUses).where(eq(promotionUses.orderId, order.id));
  },
});
