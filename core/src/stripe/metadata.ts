import type Stripe from "stripe";
import type { Runtime } from "./runtime.ts";

/** The metadata by which an object at Stripe names the row that asked for it. */
const metadataKeys = {
  installation: "moneyspine_installation",
  order: "moneyspine_order",
  attempt: "moneyspine_intent",
  refund: "moneyspine_refund",
  customer: "moneyspine_customer",
  withdrawal: "moneyspine_withdrawal",
  seller: "moneyspine_seller",
  session: "moneyspine_session",
  transfer: "moneyspine_transfer",
  importedRefund: "moneyspine_imported_refund",
  /** Stripe's id for the refund that a reversal follows. */
  followsRefund: "moneyspine_follows_refund",
  /** What a transfer pays off, in minor units of its order's currency. */
  presentmentAmount: "moneyspine_worth_minor",
} as const;

type Field = Exclude<keyof typeof metadataKeys, "installation">;

/** @example metadataFor(runtime, { order: "ord_1", refund: "ref_1" }) */
export function metadataFor({ installation }: Runtime, fields: Partial<Record<Field, string | null>>): Stripe.Metadata {
  const given = Object.entries(fields).flatMap(([field, value]) =>
    value ? [[metadataKeys[field as Field], value] as const] : [],
  );
  return { [metadataKeys.installation]: installation.id, ...Object.fromEntries(given) };
}

/** The id of the row that an object claims to be for, if it names this installation. The caller checks the claim. */
export function claimedRow(
  { installation }: Runtime,
  { metadata }: { metadata?: Stripe.Metadata | null },
  row: Field,
): string | null {
  const id = metadata?.[metadataKeys[row]];
  return metadata?.[metadataKeys.installation] === installation.id && id && /^\w+$/.test(id) ? id : null;
}
