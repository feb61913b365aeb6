import { taxTreatments, type TaxTreatment } from "@moneyspine/contract";
import { percentToPpm, ppmToPercent } from "@moneyspine/money";
import type Stripe from "stripe";
import { nearestFromStripe } from "./amounts.ts";
import { call, listAll } from "./call.ts";
import { stripeId } from "./fields.ts";
import type { Runtime } from "./runtime.ts";

export interface StatedTax {
  taxMinor: bigint;
  taxRatePpm: number;
  taxCountry: string | null;
  taxTreatment: TaxTreatment;
}

const treatmentByReason: Partial<Record<string, TaxTreatment>> = {
  reverse_charge: "reverse_charge",
  zero_rated: "zero_rated",
  customer_exempt: "exempt",
  product_exempt: "exempt",
  reduced_rated: "reduced",
};

/** A rate that we made says how it is treated, which its percentage alone does not. */
const treatmentKey = "moneyspine_treatment";

export const treatmentOfOwn = (rate: Stripe.TaxRate | undefined) =>
  taxTreatments.find((treatment) => treatment === rate?.metadata?.[treatmentKey]);

/** Finds our rate at Stripe with these terms, or makes it. One that is made twice does no harm, so this needs no row. */
export async function ensureTaxRate(
  runtime: Runtime,
  { taxRatePpm, taxCountry, taxTreatment, taxInclusive }: Omit<StatedTax, "taxMinor"> & { taxInclusive: boolean },
): Promise<string> {
  const percentage = Number(ppmToPercent(taxRatePpm));
  const found = (await listAll(runtime, (sdk, paging) => sdk.v1.taxRates.list(paging))).find(
    (rate) =>
      rate.active &&
      treatmentOfOwn(rate) === taxTreatment &&
      rate.percentage === percentage &&
      rate.country === taxCountry &&
      rate.inclusive === taxInclusive,
  );
  const terms = { display_name: "VAT", percentage, inclusive: taxInclusive, country: taxCountry ?? undefined };
  const metadata = { [treatmentKey]: taxTreatment };
  return (found ?? (await call(runtime, (sdk) => sdk.v1.taxRates.create({ ...terms, metadata })))).id;
}

/** Rates that stack, as a state's and a city's do, are added up. */
function toStatedTax(
  taxes: readonly { amount: number; taxability_reason: string | null }[],
  rates: readonly Stripe.TaxRate[],
  currency: string,
  buyerCountry: string | null | undefined,
): StatedTax {
  const taxRatePpm = rates.reduce(
    (total, rate) => total + percentToPpm((rate.effective_percentage ?? rate.percentage).toFixed(4)),
    0,
  );
  return {
    taxMinor: nearestFromStripe(
      taxes.reduce((total, tax) => total + tax.amount, 0),
      currency,
    ).amountMinor,
    taxRatePpm,
    taxCountry: rates[0]?.country ?? buyerCountry ?? null,
    taxTreatment:
      treatmentOfOwn(rates[0]) ??
      treatmentByReason[taxes[0]?.taxability_reason ?? ""] ??
      (taxRatePpm > 0 ? "standard" : "out_of_scope"),
  };
}

export type TaxRateReader = (id: string) => Promise<Stripe.TaxRate>;

/** Reads each rate once, since its percentage never changes. */
export function taxRateReader(runtime: Runtime): TaxRateReader {
  const known = new Map<string, Stripe.TaxRate>();
  return async (id) => {
    const rate = known.get(id) ?? (await call(runtime, (sdk) => sdk.v1.taxRates.retrieve(id)));
    known.set(id, rate);
    return rate;
  };
}

export async function readInvoiceTax(invoice: Stripe.Invoice, readRate: TaxRateReader) {
  const taxes = invoice.total_taxes ?? [];
  const rates: Stripe.TaxRate[] = [];
  // After a change of rate, unused time goes back at the old one. That rate does not stack on the new.
  const stacked = taxes.filter((tax) => (tax.taxable_amount ?? 0) * invoice.total > 0);
  for (const id of new Set(
    (stacked.length > 0 ? stacked : taxes).flatMap((tax) => stripeId(tax.tax_rate_details?.tax_rate) ?? []),
  ))
    rates.push(await readRate(id));
  return {
    ...toStatedTax(taxes, rates, invoice.currency, invoice.customer_address?.country),
    taxInclusive: taxes.every((tax) => tax.tax_behavior === "inclusive"),
  };
}

/** The session needs its `total_details.breakdown`. */
export function sessionTax({
  total_details: details,
  currency,
  customer_details: buyer,
}: Stripe.Checkout.Session): StatedTax {
  const taxes = details?.breakdown?.taxes ?? [];
  return toStatedTax(
    taxes,
    taxes.map(({ rate }) => rate),
    currency ?? "",
    buyer?.address?.country,
  );
}
