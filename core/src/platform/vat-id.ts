import { Refusal } from "@moneyspine/contract";

const withoutSeparators = (written: string) => written.toUpperCase().replaceAll(/[ ./-]/g, "");

/** An id with no European prefix is checked as a national number of `country`. No register is asked. */
async function faultOf(id: string, country: string | undefined): Promise<string | undefined> {
  // It has the rules of a hundred countries, and most installations never need them.
  const { euVat, stdnum } = await import("stdnum");
  const byPrefix = (prefix: string) =>
    ({ EL: euVat.GR, GR: [], GB: [stdnum.GB?.vat], XI: [stdnum.GB?.vat], NO: [stdnum.NO?.mva], CH: [stdnum.CH?.vat] })[
      prefix
    ] ?? euVat[prefix];

  const validators = byPrefix(id.slice(0, 2));
  if (validators?.some((validator) => validator?.validate(id.replace(/^XI/, "GB")).isValid)) return undefined;
  const wrong = "has the wrong form, or its check digits do not match";
  if (country === undefined) return wrong;
  if (byPrefix(country)) return validators ? wrong : "must start with its country's prefix, as DE136695976 does";

  // Another country's id can begin like a European one, as Mexico's ESA930602UV1 does.
  const national = Object.values(stdnum[country] ?? {});
  const number = country === "JP" ? id.replace(/^T/, "") : id;
  const isOneStopShop = /^EU\d{9}$/.test(id);
  const isUnknownForm = national.length === 0 && !validators && /\d{4}/.test(id);
  return isOneStopShop || isUnknownForm || national.some((validator) => validator.validate(number).isValid)
    ? undefined
    : wrong;
}

export const isVatId = async (written: string, country: string | undefined) =>
  (await faultOf(withoutSeparators(written), country)) === undefined;

/**
 * Refuses a VAT id whose form or check digits are wrong, and returns it without separators.
 *
 * @example await checkVatId("de 136 695 976", "DE", "buyer.vat_id") // "DE136695976"
 */
export async function checkVatId(written: string, country: string | undefined, field: string): Promise<string> {
  const id = withoutSeparators(written);
  const fault = await faultOf(id, country);
  if (fault) throw Refusal.ofField("invalid_vat_id", field, fault);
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
