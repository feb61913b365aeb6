import { z } from "zod";
import { pageQuery } from "./fields.ts";

/** A year, a quarter, a month or a day. */
export const span = z
  .string()
  .refine(
    (written) =>
      /^(19[7-9]\d|[2-8]\d{3})/.test(written) &&
      (/^\d{4}(-Q[1-4]|-0[1-9]|-1[0-2])?$/.test(written) || z.iso.date().safeParse(written).success),
    "must be a year, quarter, month or day from 1970 on, such as 2026, 2026-Q1, 2026-03 or 2026-03-31",
  );

/** One `period`, or from the start of `from` to the end of `through` or the start of `until`. */
export const periodFields = {
  period: span.optional(),
  from: span.optional(),
  through: span.optional(),
  until: span.optional(),
};

export const onePeriod = z.superRefine<Partial<Record<keyof typeof periodFields, unknown>>>((given, context) => {
  const refuse = (key: string, message: string) => context.addIssue({ code: "custom", path: [key], message });
  if (given.period && (given.from ?? given.through ?? given.until))
    refuse("period", "cannot be given with from or through");
  if (given.through && given.until) refuse("until", "cannot be given with through");
});

export const yesOrNo = z.enum(["true", "false"]);

/**
 * What a list takes beside its own filters: the days on which its rows were made, its order, and `count=true` to have
 * `total_count` in the answer.
 */
export const listQuery = <Filters extends z.ZodRawShape>(filters: Filters) =>
  z
    .strictObject({
      ...pageQuery,
      ...periodFields,
      sort: z.enum(["newest", "oldest"]).optional(),
      count: yesOrNo.optional(),
    })
    .extend(filters)
    .check(onePeriod as z.core.$ZodCheck<unknown>);
