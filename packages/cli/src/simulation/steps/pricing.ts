import * as api from "@moneyspine/contract/api";
import { call, chooseRow, type Steps } from "../actor.ts";
import { buy } from "./buying.ts";

export const pricingSteps: Steps = {
  "buy in a currency that Stripe takes in steps": [
    1,
    (actor) => {
      const { between, pick } = actor.dice;
      const lines = Array.from({ length: between(1, 2) }, (_, index) => ({
        sku: `goods${index}`,
        name: "Goods",
        unit_amount_minor: 10 * between(100, 900),
        quantity: between(1, 3),
        seller: pick([undefined, "potter"]),
        tax: { percent: "5.5", country: "BH", inclusive: false },
      }));
      return buy(actor, lines, { currency: "BHD" });
    },
  ],
  "sell from stock at another price": [
    0.5,
    (actor) => buy(actor, [{ sku: "poster", name: "Poster", unit_amount_minor: actor.dice.between(500, 1999) }]),
  ],
  "discount a seller's goods": [
    1,
    (actor) => {
      const { between, pick } = actor.dice;
      const [priceMinor, quantity] = [between(500, 4000), between(2, 3)];
      const line = {
        sku: "goods0",
        name: "Goods",
        unit_amount_minor: priceMinor,
        quantity,
        seller: "potter",
        tax: { percent: "19", country: "DE", inclusive: true, liable: pick(["seller", "platform"] as const) },
        discount_minor: priceMinor * pick([1, quantity]),
      };
      return buy(actor, [line]);
    },
  ],
  "buy a course with exact tax, and a seller's shipping": [
    1,
    (actor) => {
      const { between } = actor.dice;
      const inDays = (days: number) => new Date(actor.world.time.milliseconds + days * 86_400_000).toISOString();
      const amounts = (["state", "city"] as const).map((level) => ({
        level,
        name: level,
        percent: "4",
        amount_minor: between(1, 99),
      }));
      const course = {
        sku: "course",
        name: "Course",
        unit_amount_minor: between(1000, 4000),
        tax: { country: "US", inclusive: false, amounts },
        service_period: { starts_at: inDays(between(-2, 2)), ends_at: inDays(between(3, 30)) },
      };
      const parcel = { sku: "parcel", name: "Parcel", unit_amount_minor: between(300, 900), seller: "potter" };
      return buy(actor, [
        course,
        { ...parcel, kind: "shipping", discount_minor: between(0, 99), discount_funded_by: "seller" },
      ]);
    },
  ],
  "return a unit that cost nothing": [
    0.5,
    async (actor) => {
      const { id, position } = await chooseRow<"id" | "position">(
        actor,
        "SELECT order_id AS id, position FROM order_lines WHERE discount_minor > 0 AND discount_minor = subtotal_minor",
      );
      await call(actor, api.refundOrder, {
        params: { id },
        body: { lines: [{ position: Number(position), quantity: 1 }] },
      });
    },
  ],
};
