import * as api from "@moneyspine/contract/api";
import { z } from "zod";
import { call, chooseRow, customers, type Steps } from "../actor.ts";
import { sessionIn } from "../catalogue.ts";
import { shopUrl, type Actor } from "../world.ts";

type Lines = z.input<typeof api.createOrder.body>["lines"];

/** Prices that do not divide evenly by anything. */
function goods({ dice }: Actor): Lines {
  return Array.from({ length: dice.between(1, 3) }, (_, index) => ({
    sku: `goods${index}`,
    name: "Goods",
    unit_amount_minor: dice.between(60, 4000),
    quantity: dice.between(1, 3),
    seller: dice.pick([undefined, "potter", "potter", "weaver"]),
    tax: dice.chance(0.7)
      ? { percent: dice.pick(["19", "5.5"]), country: "DE", inclusive: dice.chance(0.7) }
      : undefined,
  }));
}

/** Opens the order's page. Most buyers pay at once, and the rest leave it open for later. */
export async function checkOut(actor: Actor, order: { id: string; state: string; provider: string }): Promise<void> {
  if (order.state !== "pending" || order.provider === "manual") return;
  const { payment_url: url } = await call(actor, api.payOrder, {
    params: { id: order.id },
    body: { success_url: `${shopUrl}/${actor.dice.between(0, 1)}` },
  });
  actor.world.outside.pages.push(sessionIn(url));
  if (actor.dice.chance(0.15)) return;
  await pay(actor, sessionIn(url));
  if (actor.dice.chance(0.5)) await call(actor, api.refreshOrder, { params: { id: order.id } });
}

async function pay({ world, dice, note }: Actor, session: string, force = false): Promise<void> {
  const oddly = [
    { method: "delayed" },
    { method: "delayed" },
    { deferCapture: true },
    { amount: dice.between(2000, 5000) },
    { currency: "usd" },
  ] as const;
  const options = { force, ...(dice.chance(0.2) && dice.pick(oddly)) };
  await world.stripe.pay(session, options);
  note(`the buyer pays ${session} ${JSON.stringify(options)}`);
}

export async function buy(
  actor: Actor,
  lines: Lines,
  choices: Partial<z.input<typeof api.createOrder.body>> = {},
): Promise<void> {
  await checkOut(
    actor,
    await call(actor, api.createOrder, { body: { customer: actor.customer, currency: "EUR", lines, ...choices } }),
  );
}

const pendingOrder = (actor: Actor) =>
  chooseRow<"id" | "state" | "provider">(actor, "SELECT id, state, provider FROM orders WHERE state = 'pending'");

export const ownPath = ({ customer }: Actor) => ({ external_id: customer });

export const buyingSteps: Steps = {
  "buy goods": [
    9,
    (actor) => {
      const { chance, pick } = actor.dice;
      const choices = pick([
        {},
        {},
        {},
        { customer: undefined },
        { currency: "USD" },
        { provider: "manual" },
        { use_wallet: false },
      ]);
      return buy(actor, goods(actor), { ...choices, promotion_code: chance(0.15) ? "SALE" : undefined });
    },
  ],
  "buy from stock": [
    2,
    async (actor) => {
      const { id } = await call(actor, api.openCheckout, {
        body: {
          customer: actor.customer,
          currency: "EUR",
          lines: [{ sku: "poster", quantity: actor.dice.between(1, 3) }],
        },
      });
      await checkOut(actor, await call(actor, api.confirmCheckout, { params: { id } }));
    },
  ],
  "buy tickets": [
    4,
    (actor) =>
      buy(
        actor,
        ["seat0", "seat1"].slice(actor.dice.between(0, 1)).map((sku) => ({ sku, quantity: actor.dice.between(1, 2) })),
      ),
  ],
  "buy credit": [1, (actor) => buy(actor, [{ sku: "pack" }])],
  "top up": [
    3,
    async (actor) =>
      checkOut(
        actor,
        await call(actor, api.createTopUp, {
          params: ownPath(actor),
          body: { currency: "EUR", amount_minor: actor.dice.between(500, 9000) },
        }),
      ),
  ],
  "open a page again": [2, async (actor) => checkOut(actor, await pendingOrder(actor))],
  "pay an old page": [3, (actor) => pay(actor, actor.choose(actor.world.outside.pages), true)],
  "be declined": [1, ({ world, choose }) => world.stripe.decline(choose(world.outside.pages))],
  "finish a bank debit": [
    2,
    async ({ world: { stripe }, choose, dice }) => {
      const waiting = stripe
        .records()
        ["checkout.session"].filter((session) => session.status === "complete" && session.payment_status === "unpaid");
      await stripe.finishDelayed(choose(waiting).id, dice.pick(["succeeded", "succeeded", "failed"]));
    },
  ],
  "return from the page": [
    2,
    async (actor) => call(actor, api.refreshOrder, { params: { id: (await pendingOrder(actor)).id } }),
  ],
  "cancel an order": [
    2,
    async (actor) => call(actor, api.cancelOrder, { params: { id: (await pendingOrder(actor)).id } }),
  ],
  "attach a guest's order": [
    0.5,
    async (actor) =>
      call(actor, api.attachOrder, {
        params: await chooseRow(actor, "SELECT id FROM orders WHERE customer_id IS NULL"),
        body: { customer: actor.customer },
      }),
  ],
  "decide a bank transfer": [
    2,
    async (actor) => {
      const { reference, minor } = await chooseRow<"reference" | "minor">(
        actor,
        "SELECT provider_reference AS reference, external_minor AS minor FROM payment_intents AS intent JOIN orders ON orders.id = order_id WHERE intent.provider = 'manual' AND intent.state IN ('open', 'expired')",
      );
      if (actor.dice.chance(0.15))
        return call(actor, api.rejectManualPayment, { params: { reference }, body: { reason: "Never came" } });
      return call(actor, api.approveManualPayment, {
        params: { reference },
        body: { currency: "EUR", amount_minor: Number(minor) + actor.dice.pick([0, 0, 0, 7]) },
      });
    },
  ],
  "adjust a wallet": [
    2,
    (actor) => {
      const { dice, world } = actor;
      const amountMinor = dice.between(1, 3000) * dice.pick([1, 1, -1]);
      const expiresAt =
        amountMinor > 0 && dice.chance(0.5) ? new Date(world.time.milliseconds + 86_400_000).toISOString() : undefined;
      return call(actor, api.adjustWallet, {
        params: ownPath(actor),
        body: { currency: "EUR", amount_minor: amountMinor, expires_at: expiresAt, actor: "support", reason: "Asked" },
      });
    },
  ],
  "save a cart": [
    1,
    (actor) =>
      call(actor, api.saveCart, {
        params: ownPath(actor),
        body: { currency: "EUR", lines: [{ sku: "poster" }], consent_text: "Buy it" },
      }),
  ],
  "buy a cart": [0.5, (actor) => call(actor, api.buyCart, { params: ownPath(actor) })],
  "buy a gift": [
    1.5,
    async (actor) =>
      checkOut(
        actor,
        await call(actor, api.orderGift, {
          params: ownPath(actor),
          body: { currency: "EUR", ...actor.dice.pick([{ plan: "basic" }, { amount_minor: 1500 }]) },
        }),
      ),
  ],
  "claim a gift": [
    1.5,
    async (actor) => {
      const { code } = await call(actor, api.issueGiftCode, {
        params: await chooseRow(actor, "SELECT order_id AS id FROM codes WHERE state = 'unclaimed'"),
      });
      await call(actor, api.redeemCode, { params: { external_id: actor.dice.pick(customers) }, body: { code } });
    },
  ],
};
