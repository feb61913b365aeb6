import { z } from "zod";
import { text } from "./fields.ts";

const limitName = z.string().regex(/^[a-z][a-z0-9_]{0,39}$/, "must be 1 to 40 lower-case letters, digits or _");
const capacity = z.int().min(0).max(1_000_000_000);
const atMostFifty = z.refine<object>((limits) => Object.keys(limits).length <= 50, "must have at most 50 keys");

export const planTerms = z.strictObject({
  tier: text(50),
  /** A change to a higher rank is an upgrade. */
  rank: z.int().min(0).max(1_000_000).default(0),
  duration_days: z.int().min(1).max(3660),
  grace_days: z.int().min(0).max(90).default(0),
  trial_days: z.int().min(1).max(365).optional(),
  /** Null is unlimited. */
  limits: z.record(limitName, capacity.nullable()).check(atMostFifty).default({}),
  upgrade: z.enum(["replace", "extend"]).default("replace"),
  downgrade: z.enum(["immediate", "at_expiry"]).default("at_expiry"),
  max_per_customer: z.int().min(1).max(1000).default(1),
});

export type PlanTerms = z.output<typeof planTerms>;

export const addOnTerms = z.strictObject({ limits: z.record(limitName, capacity).check(atMostFifty) });
