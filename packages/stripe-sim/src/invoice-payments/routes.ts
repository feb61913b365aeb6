import { z } from "zod";
import { listParams, pageOf } from "../api/paging.ts";
import { text } from "../api/params.ts";
import { retrieveRoute, route } from "../api/route.ts";
import { paymentBy } from "./find.ts";

const byIntent = z.strictObject({ type: z.literal("payment_intent"), payment_intent: text() });

export const invoicePaymentRoutes = [
  retrieveRoute("invoice_payment"),
  route({
    method: "GET",
    path: "/v1/invoice_payments",
    params: listParams
      .extend({ invoice: text(), payment: byIntent, status: z.enum(["canceled", "open", "paid"]) })
      .partial(),
    returns: { listOf: "invoice_payment" },
    run: (world, { invoice, payment, status, ...paging }) =>
      pageOf(world, "invoice_payment", paging, {
        among: payment && [paymentBy(world, payment.payment_intent) ?? []].flat(),
        having: { invoice },
        matches: (found) => !status || found.status === status,
      }),
  }),
];
