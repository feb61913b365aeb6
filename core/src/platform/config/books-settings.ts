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

/** The shop's own number for each type of account that it has given one. */
export type AccountCodes = Partial<Record<AccountType, string>>;

const accountCodes = z
  .string()
  .regex(/^\w+:\w[\w.-]{0,39}(, *\w+:\w[\w.-]{0,39})*$/, "must be codes by account, such as sales:8400,bank:1200")
  .transform((list, context): AccountCodes => {
    const pairs = list.split(/, */).map((pair) => pair.split(":"));
    const codes: AccountCodes = {};
    for (const [name, code] of pairs) {
      const type = accountTypes.find((known) => known === name);
      if (!type) context.addIssue(`${name} is not an account; they are ${accountTypes.join(", ")}`);
      else if (codes[type]) context.addIssue(`${type} is given twice`);
      else codes[type] = code;
    }
    return codes;
  });

/** What the reports and the export need, besides the database. */
export const booksSettings = z.object({
  BUSINESS_TIME_ZONE: z.string().refine(isPlaceZone, "must be UTC or a place, such as Europe/Berlin").default("UTC"),
  ACCOUNT_CODES: accountCodes.default({}),
});
export type BooksSettings = z.output<typeof booksSettings>;
