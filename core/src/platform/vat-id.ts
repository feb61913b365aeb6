import { Refusal } from "@moneyspine/contract";

/**
 * Refuses a VAT id whose form or check digits are wrong, and returns it without separators. No register is asked.
 * An id with no European prefix is checked as a business number of `country`.
 *
 * @example await checkVatId("de 136 695 976", "DE", "buyer.vat_id") // "DE136695976"
 */
export async function checkVatId(written: string, country: string | undefined, field: string): Promise<string> {
  // It has the rules of a hundred countries, and most installations never need them.
  const { euVat, stdnum, validateEntity } = await import("stdnum");
  const id = written.toUpperCase().replaceAll(/[ ./-]/g, "");
  const byPrefix = (prefix: string) =>
    ({ EL: euVat.GR, GR: [], GB: [stdnum.GB?.vat], XI: [stdnum.GB?.vat], NO: [stdnum.NO?.mva], CH: [stdnum.CH?.vat] })[
      prefix
    ] ?? euVat[prefix];

  const validators = byPrefix(id.slice(0, 2));
  if (!validators && country && byPrefix(country))
    throw Refusal.ofField("invalid_vat_id", field, "must start with its country's prefix, as DE136695976 does");
  const national = validateEntity(country ?? "", id);
  const isValid = validators
    ? validators.some((validator) => validator?.validate(id.replace(/^XI/, "GB")).isValid)
    : national.checked
      ? national.isValid
      : country !== undefined && /\d{4}/.test(id);
  if (!isValid) throw Refusal.ofField("invalid_vat_id", field, "has the wrong form, or its check digits do not match");
  return id;
}

/** The same details with their VAT id checked. */
export async function withCheckedVatId<Details extends { vat_id?: string | undefined; address: { country: string } }>(
  details: Details,
  field: string,
): Promise<Details> {
  const { vat_id: written, address } = details;
  return written === undefined
    ? details
    : { ...details, vat_id: await checkVatId(written, address.country, `${field}.vat_id`) };
}
