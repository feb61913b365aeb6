import * as api from "@moneyspine/contract/api";
import { item, type Shop } from "./shop.ts";

/** Sets the clock of the core and of Stripe. */
export const moveTo = ({ clock }: Shop, time: string) =>
  clock.advance((Date.parse(time) - clock.now().getTime()) / 1000);

/** An inline line with this tax inside its price. */
export const taxed = (amountMinor: number, country: string, percent: string, terms = {}) => ({
  ...item(amountMinor),
  tax: { country, percent, inclusive: true, ...terms },
});

export const closeBooks = (shop: Shop, through: string) => shop.call(api.closeBooks, { body: { through } });

/** Every report on a period, as JSON and as CSV. */
export const allReports = (shop: Shop, period: string) =>
  Promise.all(
    Object.values<unknown>(api)
      .filter((value): value is api.Endpoint => String(Reflect.get(Object(value), "path")).startsWith("/v1/reports/"))
      .map((endpoint) => shop.call(endpoint, { query: { period } })),
  );
