import { Refusal } from "@moneyspine/contract";
import { ticketedEvents, ticketTypes } from "@moneyspine/db";
import { grossMinor, money, noShares, sumOver, ticketFeeMinor } from "@moneyspine/money";
import { eq, sql } from "drizzle-orm";
import { z } from "zod";
import { opposite } from "../../ledger/posting/legs.ts";
import { listedPrice, type OrderKind } from "../../orders/kind.ts";
import { reversalLegs, saleLegs } from "../../orders/legs.ts";
import type { Line } from "../../orders/order.ts";
import { idsWhere, isAnyOf } from "../../platform/database/paging.ts";
import { one, type Queries } from "../../platform/database/pool.ts";
import { prepared, type Given } from "../../platform/database/prepared.ts";
import { asWritten } from "../../platform/json.ts";
import { roundDownToStep } from "../../stripe/amounts.ts";
import type { Runtime } from "../../stripe/runtime.ts";
import { assertCanSellTickets } from "../accounts/gate.ts";
import type { TicketedEvent } from "./event.ts";
import { scheduleFor, scheduleView } from "./fees.ts";
import { assertWithinSeatLimit, endSeatHolds, holdSeats, holdSeatsAtCommit } from "./seats.ts";
import { issueTickets, restoreTickets, voidTickets } from "./ticket.ts";

const frozenTerms = z.object({
  event_id: z.string(),
  max_per_order: z.int(),
  account: z.string().nullable(),
  refund_keeps_fee: z.boolean().optional(),
});
const termsOf = (line: Line) => frozenTerms.parse(line.kindTerms);

/** A line that has frozen no answer follows the setting. */
const keepsFee = ({ settings }: Runtime, line: Line) => termsOf(line).refund_keeps_fee ?? settings.REFUND_KEEPS_FEE;

/** A seat at an event. The creator is the merchant, and the platform takes a fee out of a destination charge. */
export const ticketKind = (runtime: Runtime): OrderKind => ({
  exclusive: true,
  // A seat cannot wait days for a bank.
  orderDefaults: { expires_in_seconds: runtime.settings.TICKET_HOLD_SECONDS, allow_delayed_payment: false },

  async price(db, request) {
    const { line, field, currency } = request;
    const { product, price } = listedPrice(request);
    const event = await eventOnSale(db, product.id, runtime.clock.now(), field);
    for (const key of ["discount_minor", "tax"] as const) {
      if (line[key]) throw Refusal.ofField("invalid_line", `${field}.${key}`, "does not apply to a ticket");
    }

    const { unitAmountMinor } = price;
    const schedule =
      unitAmountMinor > 0n
        ? await scheduleFor(db, event.sellerId, money(unitAmountMinor, currency), `${field}.sku`)
        : undefined;
    const account = schedule ? await assertCanSellTickets(runtime, db, event.sellerId, `${field}.sku`) : null;
    const [rate] = product.taxRates;
    return {
      name: product.terms.name,
      unitAmountMinor,
      seller: product.seller,
      walletMayPay: false,
      // Admission is taxed where the event is, wherever the buyer lives.
      tax: {
        taxRatePpm: rate?.ratePpm ?? 0,
        taxCountry: rate?.country ?? null,
        taxTreatment: rate?.treatment ?? "out_of_scope",
        taxInclusive: true,
        taxLiable: "seller",
      },
      fee: {
        // It goes to Stripe as an application fee, and comes back ticket by ticket.
        unitMinor: schedule ? roundDownToStep(money(ticketFeeMinor(unitAmountMinor, schedule), currency)) : 0n,
        taxRatePpm: schedule?.taxRatePpm ?? null,
        taxCountry: schedule?.taxCountry ?? null,
      },
      terms: {
        event_id: event.id,
        max_per_order: event.maxPerOrder,
        account,
        refund_keeps_fee: runtime.settings.REFUND_KEEPS_FEE,
        fee_schedule: schedule && asWritten(scheduleView(schedule, product.seller?.externalId)),
      },
    };
  },

  assertTogether(lines, { provider }) {
    const { event_id: eventId, max_per_order: most } = termsOf(one(lines));
    const stranger = lines.find((line) => termsOf(line).event_id !== eventId);
    if (stranger)
      throw Refusal.ofField(
        "invalid_line",
        `lines.${stranger.position}.sku`,
        "is for another event, and needs an order of its own",
      );
    if (lines.reduce((total, line) => total + line.quantity, 0) > most)
      throw Refusal.ofField("invalid_line", "lines", `may hold at most ${most} tickets`);
    if (provider !== "stripe") throw Refusal.ofField("wrong_provider", "provider", "must be stripe for tickets");
  },

  destination(lines) {
    const paid = lines.find((line) => termsOf(line).account !== null);
    const accountId = paid && termsOf(paid).account;
    if (!accountId || !paid.sellerId) return undefined;
    const feeMinor = sumOver(lines, (line) => line.platformLegMinor + line.taxLegMinor);
    const feeIsEven = lines.every((line) => [0n, paid.unitAmountMinor].includes(line.unitAmountMinor));
    return { sellerId: paid.sellerId, accountId, feeMinor, feeIsEven, keepsFee: keepsFee(runtime, paid) };
  },

  // A late payment has to know at once, because it is booked either way.
  soldOut: (db, ids) =>
    idsWhere(db, ticketTypes.productId, sql`${isAnyOf(ticketTypes.productId, ids)} AND held + sold >= capacity`),
  reserve: async (tx, { state }, lines) => (state === "pending" ? holdSeatsAtCommit : holdSeats)(tx, lines),
  assertWithinLimits(tx, order, lines) {
    const { event_id: eventId, max_per_order: perOrder } = termsOf(one(lines));
    // An event that allows larger orders allows one of them.
    return assertWithinSeatLimit(tx, order, eventId, Math.max(runtime.settings.MAX_UNPAID_SEATS, perOrder));
  },
  release: async (tx, _order, lines) => endSeatHolds(tx, lines, "released"),

  async settle(tx, order, lines) {
    await issueTickets(tx, runtime.random, order.id, lines);
    endSeatHolds(tx, lines, "sold");
    return lines.flatMap(saleLegs);
  },

  refundedShares: (shares) =>
    keepsFee(runtime, shares.line)
      ? { ...noShares, taxMinor: shares.taxMinor, sellerLegMinor: grossMinor(shares) }
      : shares,

  restockedQuantity: async (_db, { quantity }) => quantity,

  async reverse(tx, order, reversal) {
    // guard: refund-voids-tickets
    await voidTickets(tx, order.id, reversal);
    return reversalLegs(reversal);
  },

  async restore(tx, order, reversal) {
    await restoreTickets(tx, order.id, reversal);
    return opposite(reversalLegs(reversal));
  },
});

const eventOfType = prepared((db, { productId }: Given<"productId">) =>
  db
    .select({ event: ticketedEvents })
    .from(ticketTypes)
    .innerJoin(ticketedEvents, eq(ticketedEvents.id, ticketTypes.eventId))
    .where(eq(ticketTypes.productId, productId)),
);

async function eventOnSale(db: Queries, productId: string, now: Date, field: string): Promise<TicketedEvent> {
  const { event } = one(await eventOfType(db, { productId }));
  const refuse = (message: string) => Refusal.ofField("event_not_on_sale", `${field}.sku`, message);
  if (event.state !== "published") throw refuse(`is for an event that is ${event.state}`);
  if (event.salesStartAt && now < event.salesStartAt)
    throw refuse(`goes on sale at ${event.salesStartAt.toISOString()}`);
  if (now >= event.salesEndAt) throw refuse(`went off sale at ${event.salesEndAt.toISOString()}`);
  return event;
}
