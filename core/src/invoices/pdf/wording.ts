/** The text of each part of the printed page. */
import type { Invoice } from "@moneyspine/contract/api";
import { money, toDecimal } from "@moneyspine/money";
import { unitPrice, untaxedBecause, type Party } from "../document.ts";

const countries = new Intl.DisplayNames("en", { type: "region" });

const grouped = (decimal: string) =>
  decimal.replace(/\d+/, (whole) => BigInt(whole).toLocaleString("en")).replace("-", "−");

const days = ({ from, through }: Invoice["supplied"]) => (from === through ? from : `${from} to ${through}`);

const present = (texts: (string | null | undefined | false)[]) => texts.flatMap((text) => text || []);

const addressLines = ({ address, country, ...ids }: Party) =>
  present([
    address?.line1,
    address?.line2,
    present([address?.postal_code, address?.city]).join(" "),
    address?.state,
    country && countries.of(country),
    ids.vat_id && `VAT ID ${ids.vat_id}`,
    ids.tax_number && `Tax number ${ids.tax_number}`,
    ids.registration_number && `Registration ${ids.registration_number}`,
    ids.email,
  ]);

export function wordingOf(invoice: Invoice) {
  const { currency, corrects, taxes } = invoice;
  const amount = (amountMinor: bigint) => grouped(toDecimal(money(amountMinor, currency)));
  const taxName =
    invoice.issuer.vat_id !== null && taxes.every((tax) => tax.jurisdictions.length === 0) ? "VAT" : "Tax";
  const title = invoice.type === "invoice" ? "Invoice" : "Credit note";

  return {
    title,
    parties: Object.entries({ From: invoice.issuer, To: invoice.recipient })
      .filter(([, party]) => party.name !== null || addressLines(party).length > 0)
      .map(([label, party]) => ({ label, name: party.name, lines: addressLines(party) })),
    facts: Object.entries({
      "Date of issue": invoice.issued_on,
      [invoice.subject === "sale" ? "Date of supply" : "Period"]: days(invoice.supplied),
      Order: invoice.order_reference ?? invoice.order_id,
      Corrects: corrects && `${corrects.number} of ${corrects.issued_on}`,
      Reason: corrects?.reason,
    }).flatMap(([label, value]) => (value ? { label, value } : [])),
    header: ["Description", "Qty", "Unit price", "Discount", taxName, `Net, ${currency}`],
    rows: invoice.lines.map((line) => ({
      name: line.name,
      detail: present([line.sku, line.service_period && days(line.service_period)]).join("  ·  "),
      figures: [
        line.quantity.toLocaleString("en"),
        grouped(unitPrice(line, currency)),
        line.discount_minor === 0n ? "" : amount(-line.discount_minor),
        `${line.tax.percent}%`,
        amount(line.net_minor),
      ],
    })),
    sums: [
      {
        label: `Total without ${taxName === "VAT" ? taxName : "tax"}`,
        value: amount(invoice.net_minor),
        isPart: false,
      },
      ...taxes.flatMap((tax) => [
        {
          label: `${present([taxName, `${tax.percent}%`, tax.country && `(${tax.country})`]).join(" ")} on ${amount(tax.net_minor)}${tax.treatment in untaxedBecause ? `, ${tax.treatment.replaceAll("_", " ")}` : ""}`,
          value: amount(tax.tax_minor),
          isPart: false,
        },
        ...tax.jurisdictions.map((part) => ({
          label: `of which ${part.name} (${part.level}), ${part.percent}%`,
          value: amount(part.amount_minor),
          isPart: true,
        })),
      ]),
    ],
    total: `${amount(invoice.total_minor)} ${currency}`,
    notes: present([
      invoice.settlement,
      ...new Set(taxes.map((tax) => untaxedBecause[tax.treatment])),
      invoice.issued_by && `Issued by ${invoice.issued_by} in the name of ${invoice.issuer.name}.`,
    ]),
  };
}

export type Wording = ReturnType<typeof wordingOf>;
