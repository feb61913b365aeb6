import { Refusal } from "@moneyspine/contract";
import { findProduct } from "../../orders/catalog/product.ts";
import { lineTax } from "../../orders/catalog/tax.ts";
import { activeInvoicing } from "../../orders/invoicing.ts";
import { readCustomer } from "../../platform/customers/customer.ts";
import { passRefusalOn } from "../../platform/failures.ts";
import type { Runtime } from "../../stripe/runtime.ts";
import { ensureTaxRate } from "../../stripe/taxes.ts";
import type { Plan } from "../subscriptions/subscription.ts";

interface Subscriber {
  customerId: string;
  /** As the request gives it. */
  country: string | undefined;
  /** That of the rate which they pay now. */
  lastCountry?: string | null | undefined;
}

/** The id at Stripe of the plan's rate for this subscriber. It is null if the plan has none, and undefined without invoicing. */
export async function taxRateFor(
  runtime: Runtime,
  plan: Plan,
  subscriber: Subscriber,
): Promise<string | null | undefined> {
  const { db } = runtime;
  if (!(await activeInvoicing(db))) return undefined;
  const { billingDetails } = await readCustomer(db, subscriber.customerId);
  const country = subscriber.country ?? billingDetails?.address.country ?? subscriber.lastCountry ?? undefined;
  const product = await findProduct(db, plan.sku);
  if (!product?.taxRates.length) return null;
  const tax = lineTax({}, product, country, "country");
  if (tax.taxTreatment === "reverse_charge" && !billingDetails?.vat_id)
    throw new Refusal("invalid_vat_id", "A reverse charge needs a vat_id in the customer's billing_details.");
  return ensureTaxRate(runtime, tax).catch(passRefusalOn);
}
