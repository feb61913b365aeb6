import { accountTypes, type AccountType } from "@moneyspine/contract";
import { z } from "zod";

/** PostgreSQL reads `CET` as a fixed offset and `+01:00` with the sign turned round, so only a place will do. */
function isPlaceZone(name: string): boolean {
  if (!/^(UTC|[A-Za-z]+\/[\w/+-]+)$/.test(name)) return false;
  try {
    return Boolean(new Intl.DateTimeFormat("en", { timeZone: name }));
  } catch {
    return false;
  }
}

/** The shop's own number or name for each type of account that it has given one. */
export type AccountCodes = Partial<Record<AccountType, string>>;

/** A list of `account:value` pairs. A value may hold colons of its own. */
const byAccount = (pattern: RegExp, separator: RegExp, error: string) =>
  z
    .string()
    .regex(pattern, error)
    .transform((list, context): AccountCodes => {
      const values: AccountCodes = {};
      for (const [name, ...value] of list.split(separator).map((pair) => pair.split(":"))) {
        const type = accountTypes.find((known) => known === name);
        if (!type) context.addIssue(`${name} is not an account; they are ${accountTypes.join(", ")}`);
        else if (values[type]) context.addIssue(`${type} is given twice`);
        else values[type] = value.join(":").trim();
      }
      return values;
    })
    .default({});

/** What the reports and the export need, besides the database. */
export const booksSettings = z.object({
  BUSINESS_TIME_ZONE: z.string().refine(isPlaceZone, "must be UTC or a place, such as Europe/Berlin").default("UTC"),
  ACCOUNT_CODES: byAccount(
    /^\w+:\w[\w.-]{0,39}(, *\w+:\w[\w.-]{0,39})*$/,
    /, */,
    "must be codes by account, such as sales:8400,bank:1200",
  ),
  ACCOUNT_NAMES: byAccount(
    /^\w+:[\p{L}\d][^;\p{C}]{0,199}(; *\w+:[\p{L}\d][^;\p{C}]{0,199})*$/u,
    /; */,
    "must be names by account with semicolons between, such as sales:Sales;stripe_fees:Bank Charges",
  ),
});
export type BooksSettings = z.output<typeof booksSettings>;
