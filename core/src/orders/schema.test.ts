import { violating } from "@harness/database.ts";
import { item, test, type Shop } from "@harness/shop.ts";
import { orderStates } from "@moneyspine/contract";
import * as api from "@moneyspine/contract/api";
import { expect } from "vitest";
import { nextStates } from "./transition.ts";

/** SQL that inserts a copy of a table's first row, with some columns changed. */
const copy = (table: string, changes: object) => `
  INSERT INTO ${table} OVERRIDING SYSTEM VALUE
  SELECT (jsonb_populate_record(original, '${JSON.stringify(changes)}')).* FROM ${table} AS original LIMIT 1;`;

const order = { id: "ord_2", idempotency_key: "service:2", state: "pending", paid_at: null, paid_minor: 0 };
const intent = { id: "int_2", idempotency_key: "2", provider_reference: "cs_2", provider_payment_id: "pi_2" };
const secondIntent = copy("payment_intents", intent);

async function sellOnce(shop: Shop): Promise<void> {
  const body = { customer: "buyer", currency: "EUR", lines: [item(5000)] };
  const { id } = await shop.call(api.openCheckout, { body });
  const placed = await shop.call(api.confirmCheckout, { params: { id } });
  await shop.stripe.pay(await shop.openPage(placed));
  await shop.stripe.deliver();
}

test("raw SQL cannot break a rule of orders and payments", async ({ shop }) => {
  await sellOnce(shop);
  const open = { state: "open", order_id: null };
  const unprompted = { provider_event_id: null };
  const attempts = {
    orders_parts_add_up: copy("orders", { ...order, external_minor: 4999 }),
    orders_parts_not_negative: copy("orders", { ...order, wallet_minor: -1, external_minor: 5001 }),
    orders_discount_within_subtotal: copy("orders", { ...order, discount_minor: 5001 }),
    orders_refunded_within_paid: "UPDATE orders SET refunded_minor = 5001",
    orders_one_per_key: copy("orders", { id: "ord_2" }),
    orders_terms_fixed: "UPDATE orders SET subtotal_minor = 1, external_minor = 1",
    orders_owner_fixed: "UPDATE orders SET customer_id = NULL",
    orders_kept: "DELETE FROM orders",
    orders_state_gate: copy("orders", { id: "ord_2", idempotency_key: "service:2" }),
    orders_lines_add_up: copy("order_lines", { position: 1, subtotal_minor: 0, promotion_leg_minor: 5000 }),
    order_lines_legs_add_up: copy("order_lines", { position: 1, platform_leg_minor: 4999 }),
    payment_intents_one_per_key: copy("payment_intents", { ...intent, idempotency_key: undefined }),
    payment_intents_one_per_reference: copy("payment_intents", { ...intent, provider_reference: undefined }),
    payment_intents_one_payable: `${secondIntent} UPDATE payment_intents SET state = 'open'`,
    payment_events_once:
      copy("payment_events", { id: 98, ...unprompted }) + copy("payment_events", { id: 99, ...unprompted }),
    payments_one_per_charge: secondIntent + copy("payments", { id: "pay_2", intent_id: "int_2" }),
    payments_one_settles:
      secondIntent + copy("payments", { id: "pay_2", intent_id: "int_2", provider_charge_id: "ch_2" }),
    payments_facts_fixed: "UPDATE payments SET amount_minor = 1",
    fulfilments_one_per_purpose:
      copy("webhook_events", { id: "msg_2" }) + copy("fulfilments", { id: "ful_2", event_id: "msg_2" }),
    checkouts_one_open: copy("checkouts", { id: "chk_2", ...open }) + copy("checkouts", { id: "chk_3", ...open }),
    checkouts_order_id_unique: copy("checkouts", { id: "chk_2" }),
    checkouts_closed_for_good: "UPDATE checkouts SET state = 'open', order_id = NULL",
  };

  for (const [constraint, statements] of Object.entries(attempts)) {
    await expect(shop.database.sql(statements), constraint).rejects.toMatchObject(violating(constraint));
  }
});

test("the trigger allows exactly the changes of state that the code does", async ({ shop }) => {
  await shop.order();
  const move = (state: string) =>
    `UPDATE orders SET state = '${state}', version = version + 1, paid_at = ${state === "paid" ? "now()" : "NULL"};`;

  for (const from of orderStates) {
    for (const to of orderStates.filter((state) => state !== from)) {
      const outcome = await shop.database.sql(`BEGIN; ${move(from)} ${move(to)} ROLLBACK`).then(
        () => "allowed",
        (error: { constraint: string }) => error.constraint,
      );
      expect(outcome, `${from} to ${to}`).toBe(nextStates[from].includes(to) ? "allowed" : "orders_state_gate");
    }
  }
});
