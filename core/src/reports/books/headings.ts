import { type AccountType, accountTypes } from "@moneyspine/contract";
import { sql } from "drizzle-orm";
import { accountClass } from "../../ledger/accounts/chart.ts";

const headings = {
  asset: "assets",
  liability: "liabilities",
  income: "revenues",
  cost: "expenses",
  other: "equity",
} as const;

export type Heading = (typeof headings)[keyof typeof headings];

/** Where an account stands in the statements, under the names that hledger knows. Money in suspense is somebody else's. */
export const headingOf = (type: AccountType): Heading =>
  type === "suspense" ? "liabilities" : headings[accountClass[type]];

/** The condition that an `account` stands under one of these. */
export const isUnder = (...chosen: Heading[]) =>
  sql`account.type IN ${accountTypes.filter((type) => chosen.includes(headingOf(type)))}`;
