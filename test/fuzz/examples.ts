import { businesses } from "@harness/invoices.ts";
import { item } from "@harness/shop.ts";

const tax = { percent: "19", country: "DE", inclusive: true };
const basket = {
  currency: "EUR",
  lines: [
    { ...item(5000), quantity: 2, discount_minor: 1, tax, seller: "potter" },
    { sku: "poster", quantity: 1 },
  ],
};
const order = { customer: "friend", ...basket };
const fromCatalogue = { currency: "EUR", lines: [{ sku: "poster", quantity: 1 }] };
const amount = { currency: "EUR", amount_minor: 500 };

/** Bodies to vary, for the operations whose fields must agree with each other in ways that chance seldom meets. */
export const examples: Record<string, object> = {
  createOrder: order,
  setInvoicing: { legal_details: businesses.platform, commission_tax_percent: "19" },
  setExchangeRate: { currency: "USD", reporting_currency: "EUR", period: "2030-01", rate: "0.9" },
  createManualEntry: {
    currency: "EUR",
    reason: "Accrual",
    lines: [
      { account: "adjustments", debit_minor: 500 },
      { account: "accruals", credit_minor: 500 },
    ],
  },
  createQuote: order,
  openCheckout: order,
  buyerOpenCheckout: fromCatalogue,
  buyerCreateQuote: fromCatalogue,
  buyerSaveCart: fromCatalogue,
  createTopUp: amount,
  refundOrder: amount,
  previewRefund: amount,
  orderGift: amount,
  createCodeBatch: { name: "Fair", count: 2, ...amount },
  savePromotion: { basis_points: 1000, codes: [{ code: "SUMMER" }] },
  publishProduct: { name: "Poster", prices: [{ currency: "EUR", unit_amount_minor: 2000 }] },
  saveTicketedEvent: {
    seller: "band",
    name: "Gig",
    currency: "EUR",
    starts_at: "2999-01-01T00:00:00Z",
    ticket_types: [{ sku: "seat", name: "Seat", unit_amount_minor: 2000, capacity: 10 }],
  },
};
