import type Stripe from "stripe";

/** The metadata by which an object at Stripe names the row that asked for it. */
export const metadataKeys = {
  installation: "moneyspine_installation",
  order: "moneyspine_order",
  attempt: "moneyspine_intent",
  refund: "moneyspine_refund",
  seller: "moneyspine_seller",
  session: "moneyspine_session",
  transfer: "moneyspine_transfer",
  /** What a transfer pays off, in minor units of its order's currency. */
  presentmentAmount: "moneyspine_worth_minor",
} as const;

/** The id of the row that an object claims to be for, if it names this installation. The caller checks the claim. */
export function claimedRow(
  installationId: string,
  { metadata }: { metadata?: Stripe.Metadata | null },
  row: keyof typeof metadataKeys,
): string | null {
  const id = metadata?.[metadataKeys[row]];
  return metadata?.[metadataKeys.installation] === installationId && id && /^\w+$/.test(id) ? id : null;
}
