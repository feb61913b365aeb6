import { z } from "zod";
import { currencyCode } from "../balance/currencies.ts";
import { setCustomerBalance } from "../customers/balance.ts";
import { deleteCustomer } from "../customers/delete.ts";
import { setCard } from "../payment-methods/cards.ts";
import { createPrice } from "../prices/create.ts";
import { payInvoice, payOutOfBand } from "../subscriptions/collect.ts";
import { subscribeDirectly } from "../subscriptions/start.ts";
import { changeFromDashboard } from "../subscriptions/update.ts";
import { setTax } from "../tax-rates/assign.ts";
import { control, id } from "./control.ts";

const chosenId = z.string().regex(/^[a-z\d][\w-]*$/i, "must be letters, digits, underscores and hyphens");

const tax = z.strictObject({
  percentage: z.number().min(0).max(100),
  country: z
    .string()
    .toUpperCase()
    .regex(/^[A-Z]{2}$/, "must be two letters"),
  inclusive: z.boolean(),
});

export const billingControls = {
  /** A recurring price, and its product unless that exists. */
  createPrice: control(
    createPrice,
    {},
    {
      id: chosenId.optional(),
      productId: chosenId.optional(),
      productName: z.string().min(1).optional(),
      unitAmount: z.int().min(0).max(99_999_999),
      currency: currencyCode,
      interval: z.enum(["day", "week", "month", "year"]),
      intervalCount: z.int().positive().optional(),
    },
  ),
  /** A subscription made with no Checkout and no metadata, whose first invoice is paid. */
  subscribeDirectly: control(subscribeDirectly, {}, { priceId: id, customerId: id.optional() }),
  /** Changes a subscription's price, schedules or withdraws its cancellation, or cancels it now. */
  changeFromDashboard: control(
    changeFromDashboard,
    { subscriptionId: id },
    { priceId: id.optional(), cancelAt: z.int().nullish(), cancelNow: z.boolean().optional() },
  ),

  /** Sets how all of a customer's cards, later ones too, answer when they are charged off session. */
  setCard: control(setCard, { customerId: id, behaviour: z.enum(["ok", "declined", "authentication_required"]) }),
  /** Sets the tax on the invoices that a customer's subscriptions make from now on. */
  setTax: control(setTax, { customerId: id, tax: tax.nullable() }),
  /** Sets the balance that the customer's next invoices start from. As at Stripe, a credit is negative. */
  setCustomerBalance: control(setCustomerBalance, { customerId: id, amount: z.int() }),
  /** Deletes a customer, as the Dashboard does. */
  deleteCustomer: control(deleteCustomer, { customerId: id }),

  /** The customer pays an open or draft invoice with a card that works, and is not saved. */
  payInvoice: control(payInvoice, { invoiceId: id }),
  /** An open or draft invoice is marked as paid outside Stripe. No money moves. */
  payOutOfBand: control(payOutOfBand, { invoiceId: id }),
};
