import type Stripe from "stripe";

/** A string on the wire, which the SDK turns into the type that it declares. */
export const decimal = (value: number) => String(value) as unknown as Stripe.Decimal;
