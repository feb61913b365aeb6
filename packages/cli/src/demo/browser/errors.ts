import { ApiProblem } from "@moneyspine/client/browser";

const forBuyers: Partial<Record<ApiProblem["code"], string>> = {
  out_of_stock: "Sorry, that has sold out.",
  event_not_on_sale: "Tickets for this event are not on sale.",
  unknown_product: "That is no longer on sale.",
  seller_not_ready: "This seller cannot take payments yet.",
  price_changed: "The price has just changed. Please look at it again.",
  order_limit_reached: "You have as many of these as one buyer may.",
  too_many_pending_orders: "Please pay or cancel one of your unpaid orders first.",
  too_many_subscriptions: "You already have a membership.",
  invoice_unpaid: "Please pay your open invoice first.",
  top_up_limit_reached: "You cannot add more to your wallet today.",
  order_not_pending: "That order can no longer be changed.",
  maintenance: "The shop is closed for a moment. Please try again later.",
  rate_limited: "That was a lot of clicks. Please wait a minute.",
};

/** An error's `detail` is for you, so it goes to the console. The buyer gets a sentence chosen by its `code`. */
export function explain(error: unknown): string {
  console.warn(error);
  return (
    (error instanceof ApiProblem && forBuyers[error.code]) || "Something went wrong on our side. Please try again."
  );
}
