import type { AccountType } from "@moneyspine/contract";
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
