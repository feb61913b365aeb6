import { z } from "zod";
import { cartStates } from "../vocabulary.ts";
import { instant, minor, priceMinor } from "./fields.ts";
import { BuyerQuote } from "./order-shapes.ts";
import { forCustomer } from "./paired.ts";
import { browserSelection, consentText } from "./selection.ts";

export const cartSelection = browserSelection.omit({ use_wallet: true, provider: true });

export const Cart = z
  .object({
    id: z.string(),
    state: z.enum(cartStates),
    currency: z.string(),
    lines: z.array(z.object({ sku: z.string(), quantity: z.int() })),
    /** The total when it was saved. It never buys itself for more. */
    seen_total_minor: minor,
    buys_itself: z.boolean(),
    /** Why it did not, the last time that it tried. */
    last_refusal: z.string().nullable(),
    order_id: z.string().nullable(),
    expires_at: instant,
  })
  .meta({ id: "Cart" });

export const [saveCart, buyerSaveCart] = forCustomer("saveCart", "cart", "orders:write", {
  method: "post",
  summary:
    "Save a cart for 30 days, in place of the open one. With `consent_text` it buys itself once the wallet covers it.",
  body: cartSelection.extend({ consent_text: consentText.optional() }),
  response: z.object({ ...Cart.shape, quote: BuyerQuote }),
});

export const [getCart, buyerGetCart] = forCustomer("getCart", "cart", "orders:read", {
  method: "get",
  summary: "Read the customer's latest cart",
  response: Cart,
});

export const [buyCart, buyerBuyCart] = forCustomer("buyCart", "cart/buy", "orders:write", {
  method: "post",
  summary: "Buy the cart from the wallet now. `total_minor` accepts a total that has risen since it was saved.",
  body: z.strictObject({ total_minor: priceMinor.optional() }),
  response: Cart,
});

export const [discardCart, buyerDiscardCart] = forCustomer("discardCart", "cart/discard", "orders:write", {
  method: "post",
  summary: "Discard the open cart",
  response: Cart,
});
