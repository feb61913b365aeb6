/** What stands on an invoice. These functions are pure. */
import type { TaxTreatment } from "@moneyspine/contract";
import { TaxAmount, type Invoice, type LegalDetails, type WrittenTaxAmount } from "@moneyspine/contract/api";
import { currencyExponent, money, ppmToPercent, shareHalfUp, sumOver, toDecimal } from "@moneyspine/money";

export type Party = Invoice["issuer"];

/** One thing that is billed. What goes back to the recipient is negative. */
export interface Charge extends Pick<Invoice["lines"][number], "name" | "sku" | "quantity" | "service_period"> {
  /** With tax. */
  totalMinor: bigint;
  taxMinor: bigint;
  /** Without tax. */
  discountMinor: bigint;
  taxRatePpm: number;
  taxCountry: string | null;
  taxTreatment: TaxTreatment;
  taxAmounts: WrittenTaxAmount[];
}

export const partyOf = (details: LegalDetails): Party => ({
  name: details.name,
  address: details.address,
  country: details.address.country,
  vat_id: details.vat_id ?? null,
  tax_number: details.tax_number ?? null,
  registration_number: details.registration_number ?? null,
  email: details.email ?? null,
});

/** Whoever issues an invoice has to say by which number the tax office knows them. */
export const canIssue = (details: LegalDetails | null): details is LegalDetails =>
  (details?.vat_id ?? details?.tax_number) !== undefined;

const taxTermsOf = (charge: Charge) => ({
  percent: ppmToPercent(charge.taxRatePpm),
  country: charge.taxCountry,
  treatment: charge.taxTreatment,
});

/** Puts together the items that have the same key, in the order of their first mention. */
export const groupsOf = <Item>(items: readonly Item[], keyOf: (item: Item) => unknown) =>
  [...Map.groupBy(items, (item) => JSON.stringify(keyOf(item))).values()] as [Item, ...Item[]][];

/** Charges that come to less than nothing make a credit note, on which their signs are turned round. */
export function figuresOf(charges: readonly Charge[]) {
  const sign = sumOver(charges, (charge) => charge.totalMinor) < 0n ? -1n : 1n;
  const netMinor = (charge: Charge) => sign * (charge.totalMinor - charge.taxMinor);
  const taxMinor = (charge: Charge) => sign * charge.taxMinor;

  const jurisdictionsOf = (group: readonly Charge[]) =>
    groupsOf(
      group.flatMap((charge) => charge.taxAmounts.map((part) => TaxAmount.parse(part))),
      ({ level, name, state, percent }) => [level, name, state, percent],
    ).map((parts) => ({ ...parts[0], amount_minor: sign * sumOver(parts, (part) => part.amount_minor) }));

  return {
    type: sign < 0n ? "credit_note" : "invoice",
    net_minor: sumOver(charges, netMinor),
    tax_minor: sumOver(charges, taxMinor),
    total_minor: sign * sumOver(charges, (charge) => charge.totalMinor),
    lines: charges.map((charge) => ({
      name: charge.name,
      sku: charge.sku,
      quantity: charge.quantity,
      list_minor: netMinor(charge) + charge.discountMinor,
      discount_minor: charge.discountMinor,
      net_minor: netMinor(charge),
      tax: taxTermsOf(charge),
      service_period: charge.service_period,
    })),
    taxes: groupsOf(charges, taxTermsOf).map((group) => ({
      ...taxTermsOf(group[0]),
      net_minor: sumOver(group, netMinor),
      tax_minor: sumOver(group, taxMinor),
      jurisdictions: jurisdictionsOf(group),
    })),
  } satisfies Partial<Invoice>;
}

/** Where the quantity does not divide the line's amount, this has enough more decimals to multiply back to it. */
export function unitPrice({ list_minor: listMinor, quantity }: Invoice["lines"][number], currency: string): string {
  if (listMinor % BigInt(quantity) === 0n) return toDecimal(money(listMinor / BigInt(quantity), currency));
  const decimals = String(quantity).length + 1;
  const scale = 10n ** BigInt(decimals);
  const scaled = shareHalfUp(listMinor < 0n ? -listMinor : listMinor, scale, BigInt(quantity));
  const point = currencyExponent(currency) === 0 ? "." : "";
  const written = toDecimal(money(scaled / scale, currency)) + point + String(scaled % scale).padStart(decimals, "0");
  return listMinor < 0n ? `-${written}` : written;
}

export const correcting = ({ id, number, issued_on: issuedOn }: Invoice, reason: string) => ({
  id,
  number,
  issued_on: issuedOn,
  reason,
});

/** The words that have to stand beside an amount that bears no tax. */
export const untaxedBecause: Partial<Record<TaxTreatment, string>> = {
  reverse_charge: "Reverse charge: the recipient accounts for the VAT.",
  exempt: "Exempt from tax.",
  zero_rated: "Zero-rated.",
  out_of_scope: "Outside the scope of VAT.",
};
