/** An invoice as EN 16931 wants it. The library takes the standard's UBL names, and writes its CII syntax. */
import { Refusal } from "@moneyspine/contract";
import type { Invoice } from "@moneyspine/contract/api";
import { currencyExponent, money, sumOver, toDecimal } from "@moneyspine/money";
import { groupsOf, unitPrice, untaxedBecause, type Party } from "./document.ts";
import { plainText } from "./plain-text.ts";

type TaxTerms = Invoice["lines"][number]["tax"];

/** The standard lets nothing stand beside what is out of scope, so on a mixed invoice that counts as exempt. */
function categoryOf({ treatment, percent }: TaxTerms, isOutOfScope: boolean): string {
  if (isOutOfScope) return "O";
  if (treatment === "reverse_charge") return "AE";
  if (treatment === "exempt" || treatment === "out_of_scope") return "E";
  return percent === "0" ? "Z" : "S";
}

const given = <Value>(key: string, value: Value | null | undefined | false) => (value ? { [key]: value } : {});
const scheme = (id: string) => ({ "cac:TaxScheme": { "cbc:ID": id } });

/** The standard needs a name and a country for every buyer. One who gave none counts as a consumer in `homeCountry`. */
function party({ name, address, country, ...ids }: Party, homeCountry: string | null) {
  return {
    "cac:PostalAddress": {
      ...given("cbc:StreetName", address?.line1),
      ...given("cbc:AdditionalStreetName", address?.line2),
      ...given("cbc:CityName", address?.city),
      ...given("cbc:PostalZone", address?.postal_code),
      ...given("cbc:CountrySubentity", address?.state),
      "cac:Country": { "cbc:IdentificationCode": country ?? homeCountry },
    },
    "cac:PartyLegalEntity": {
      "cbc:RegistrationName": name ?? "Consumer",
      ...given("cbc:CompanyID", ids.registration_number),
    },
  };
}

function parties({ issuer, recipient }: Invoice, isOutOfScope: boolean) {
  const vatOf = ({ vat_id: id }: Party) => id !== null && !isOutOfScope && { "cbc:CompanyID": id, ...scheme("VAT") };
  const registration =
    vatOf(issuer) || (issuer.tax_number !== null && { "cbc:CompanyID": issuer.tax_number, ...scheme("TAX") });
  return {
    "cac:AccountingSupplierParty": {
      "cac:Party": {
        ...party(issuer, null),
        ...given("cac:PartyIdentification", !vatOf(issuer) && [{ "cbc:ID": issuer.tax_number ?? issuer.vat_id }]),
        ...given("cac:PartyTaxScheme", registration && [registration]),
        ...given("cac:Contact", issuer.email && { "cbc:ElectronicMail": issuer.email }),
      },
    },
    "cac:AccountingCustomerParty": {
      "cac:Party": { ...party(recipient, issuer.country), ...given("cac:PartyTaxScheme", vatOf(recipient)) },
    },
  };
}

function toUbl(invoice: Invoice) {
  const { currency, corrects, supplied } = invoice;
  const isOutOfScope = invoice.taxes.every((tax) => tax.treatment === "out_of_scope");
  const amount = (name: string, amountMinor: bigint) => ({
    [`cbc:${name}`]: toDecimal(money(amountMinor, currency)),
    [`cbc:${name}@currencyID`]: currency,
  });
  const category = (terms: TaxTerms) => ({
    "cbc:ID": categoryOf(terms, isOutOfScope),
    ...given("cbc:Percent", !isOutOfScope && terms.percent),
    ...scheme("VAT"),
  });
  const period = (days: Invoice["supplied"]) => ({ "cbc:StartDate": days.from, "cbc:EndDate": days.through });
  const issuedBy = invoice.issued_by && `Issued by ${invoice.issued_by} in the seller's name.`;

  const lines = invoice.lines.map((line, index) => {
    // A price is never negative, so the quantity carries the sign.
    const sign = line.list_minor < 0n ? -1 : 1;
    const discount = { "cbc:ChargeIndicator": "false", "cbc:AllowanceChargeReason": "Discount" };
    return {
      "cbc:ID": String(index + 1),
      "cbc:InvoicedQuantity": String(sign * line.quantity),
      "cbc:InvoicedQuantity@unitCode": "C62",
      ...amount("LineExtensionAmount", line.net_minor),
      ...given("cac:InvoicePeriod", line.service_period && period(line.service_period)),
      ...given(
        "cac:AllowanceCharge",
        line.discount_minor > 0n && [{ ...discount, ...amount("Amount", line.discount_minor) }],
      ),
      "cac:Item": {
        "cbc:Name": line.name,
        ...given("cac:SellersItemIdentification", line.sku && { "cbc:ID": line.sku }),
        "cac:ClassifiedTaxCategory": category(line.tax),
      },
      "cac:Price": {
        "cbc:PriceAmount": unitPrice(line, currency).replace("-", ""),
        "cbc:PriceAmount@currencyID": currency,
      },
    };
  });

  const taxes = groupsOf(invoice.taxes, category).map((group) => {
    const reasons = new Set(group.map(({ treatment }) => untaxedBecause[treatment]));
    const needsReason = ["O", "AE", "E"].includes(categoryOf(group[0], isOutOfScope));
    return {
      ...amount(
        "TaxableAmount",
        sumOver(group, (tax) => tax.net_minor),
      ),
      ...amount(
        "TaxAmount",
        sumOver(group, (tax) => tax.tax_minor),
      ),
      "cac:TaxCategory": {
        ...category(group[0]),
        ...given("cbc:TaxExemptionReason", needsReason && [...reasons].join(" ")),
      },
    };
  });

  return {
    "cbc:CustomizationID": "urn:cen.eu:en16931:2017",
    "cbc:ID": invoice.number,
    "cbc:IssueDate": invoice.issued_on,
    "cbc:InvoiceTypeCode": invoice.type === "invoice" ? "380" : "381",
    "cbc:Note": [corrects?.reason, invoice.settlement, issuedBy, invoice.footer].filter(Boolean),
    "cbc:DocumentCurrencyCode": currency,
    ...given("cac:OrderReference", invoice.order_id && { "cbc:ID": invoice.order_reference ?? invoice.order_id }),
    ...given(
      "cac:BillingReference",
      corrects && [
        { "cac:InvoiceDocumentReference": { "cbc:ID": corrects.number, "cbc:IssueDate": corrects.issued_on } },
      ],
    ),
    ...given("cac:InvoicePeriod", supplied.from !== supplied.through && period(supplied)),
    "cac:Delivery": { "cbc:ActualDeliveryDate": supplied.through },
    ...parties(invoice, isOutOfScope),
    "cac:TaxTotal": [{ ...amount("TaxAmount", invoice.tax_minor), "cac:TaxSubtotal": taxes }],
    "cac:LegalMonetaryTotal": {
      ...amount("LineExtensionAmount", invoice.net_minor),
      ...amount("TaxExclusiveAmount", invoice.net_minor),
      ...amount("TaxInclusiveAmount", invoice.total_minor),
      ...amount("PrepaidAmount", invoice.total_minor),
      ...amount("PayableAmount", 0n),
    },
    "cac:InvoiceLine": lines,
  };
}

/** The library passes text such as `&x;` on as markup. So this control character, which plain text never has, stands in for `&`. */
const ampersand = "\u0085";

export async function invoiceXml(invoice: Invoice): Promise<string> {
  if (currencyExponent(invoice.currency) > 2)
    throw new Refusal("format_cannot_hold", `EN 16931 allows two decimals, and ${invoice.currency} has more.`);
  // It is large, and most processes never need it.
  const { FormatFactoryService } = await import("@e-invoice-eu/core");
  const writer = new FormatFactoryService().createFormatService("CII", console);
  const ubl = JSON.stringify({ "ubl:Invoice": toUbl(plainText(invoice)) }).replaceAll("&", ampersand);
  const xml = await writer.generate(JSON.parse(ubl) as Parameters<typeof writer.generate>[0], {
    format: "CII",
    lang: "en",
  });
  return (xml as string).replaceAll(ampersand, "&amp;");
}
