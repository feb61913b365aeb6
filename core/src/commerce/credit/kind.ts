import { Refusal } from "@moneyspine/contract";
import { grossMinor, money, sumOver, type LineShares } from "@moneyspine/money";
import { z } from "zod";
import { accounts } from "../../ledger/accounts/chart.ts";
import { credit, debit, type Leg } from "../../ledger/posting/legs.ts";
import { listedPrice, type OrderKind, type PriceRequest } from "../../orders/kind.ts";
import type { Line, Order } from "../../orders/order.ts";
import { addSeconds, daySeconds } from "../../platform/clock.ts";
import type { Tx } from "../../platform/database/transaction.ts";
import { addCredit, type NewCredit } from "../../wallet/credits.ts";
import { walletOf } from "../../wallet/holds.ts";
import { seizeCredit, takeCredit } from "../../wallet/take.ts";
import { assertTopUpInRange, assertWithinDailyLimit } from "./limits.ts";

const packTerms = z.object({ expires_in_days: z.int().optional() });

/** A line's credit is its platform leg. What the buyer paid for is bought, and what the promotion adds is granted. */
async function giveCredit(tx: Tx, order: Order, allocations: readonly (LineShares & { line: Line })[]): Promise<Leg[]> {
  const credits = allocations.flatMap((allocation): NewCredit[] => {
    const days = packTerms.parse(allocation.line.kindTerms ?? {}).expires_in_days;
    const terms = {
      sourceId: order.id,
      expiresAt: days ? addSeconds(tx.now, days * daySeconds) : null,
    };
    return [
      { ...terms, origin: "bought", amountMinor: grossMinor(allocation) },
      { ...terms, origin: "granted", amountMinor: allocation.promotionLegMinor },
    ];
  });
  const promotion = money(
    sumOver(allocations, (allocation) => allocation.promotionLegMinor),
    order.currency,
  );
  return [await addCredit(tx, walletOf(order), credits), debit(accounts.promotions, promotion)];
}

/** What top-ups and credit packs share. They stand alone in their order, so that credit can never pay for credit. */
const creditKind = {
  exclusive: true,
  release: async () => {},
  settle: (tx, order, lines) =>
    giveCredit(
      tx,
      order,
      lines.map((line) => ({ ...line, line })),
    ),

  async reverse(tx, order, { allocations, forced, destination }) {
    if (destination === "wallet")
      throw Refusal.ofField("not_refundable_so", "destination", "cannot be the wallet for an order of credit");
    const wallet = walletOf(order);
    const taking = {
      amountMinor: sumOver(allocations, (allocation) => allocation.platformLegMinor),
      sourceId: order.id,
    };
    const promotion = money(
      sumOver(allocations, (allocation) => allocation.promotionLegMinor),
      order.currency,
    );
    const taken = forced ? await seizeCredit(tx, wallet, taking) : [await takeCredit(tx, wallet, taking)];
    return [...taken, credit(accounts.promotions, promotion)];
  },

  restore: (tx, order, { allocations }) => giveCredit(tx, order, allocations),
} satisfies Partial<OrderKind>;

function assertUntaxedForCustomer({ customer, line, field }: PriceRequest): void {
  if (!customer) throw Refusal.ofField("customer_required", "customer", "is needed to buy credit");
  if (line.tax)
    throw Refusal.ofField("invalid_line", `${field}.tax`, "does not apply: credit is taxed when it is spent");
}

export const topUpKind: OrderKind = {
  ...creditKind,
  takesAnyAmount: true,
  async price(db, request) {
    assertUntaxedForCustomer(request);
    const amount = money(request.line.unit_amount_minor ?? 0n, request.currency);
    await assertTopUpInRange(db, amount);
    return { name: "Wallet top-up", unitAmountMinor: amount.amountMinor, seller: null, walletMayPay: false };
  },
  // Money that comes late has come, whatever the limit says by then.
  async reserve(tx, order) {
    if (order.state === "pending")
      await assertWithinDailyLimit(tx, walletOf(order), { amountMinor: order.externalMinor, field: "amount_minor" });
  },
};

export const creditPackKind: OrderKind = {
  ...creditKind,
  async price(_db, request) {
    assertUntaxedForCustomer(request);
    const { product, price } = listedPrice(request);
    return {
      name: product.terms.name,
      unitAmountMinor: price.unitAmountMinor,
      unitBonusMinor: (price.creditMinor ?? price.unitAmountMinor) - price.unitAmountMinor,
      seller: null,
      walletMayPay: false,
      terms: { expires_in_days: product.terms.kindTerms.credit_expires_in_days },
    };
  },
  reserve: async () => {},
};
