import { unixSeconds } from "../platform/clock.ts";

/** The id of a field that Stripe gives either as an id or expanded. */
export function stripeId(field: string | { id: string } | null | undefined): string | null {
  return typeof field === "string" ? field : (field?.id ?? null);
}

/** A field that the call asked to have expanded. */
export function expanded<Value extends object>(field: string | Value | null): Value | null {
  if (typeof field === "string") throw new Error(`Stripe did not expand ${field}`);
  return field;
}

export const createdSince = (since: Date) => ({ gte: unixSeconds(since) });
