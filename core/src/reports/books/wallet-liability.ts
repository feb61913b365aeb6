import type * as api from "@moneyspine/contract/api";
import { ledgerAccounts, ledgerEntries, ledgerTransactions } from "@moneyspine/db";
import { money } from "@moneyspine/money";
import { and, eq, sql, type SQL } from "drizzle-orm";
import type { z } from "zod";
import { within, type Period } from "../../ledger/periods/period.ts";
import type { Queries } from "../../platform/database/pool.ts";
import { sumMinor } from "../../platform/database/sums.ts";
import { beforeEnd, beforeStart, entryParts, entryTime, type PartsOf } from "../figures/parts.ts";
import type { Cell } from "../spreadsheet.ts";
import { readMovements } from "./movements.ts";

type WalletLiability = z.output<typeof api.WalletLiability>;

const figures = ["opening", "issued", "spent", "expired", "withdrawn", "closing"] as const;

/** What customers held in credit at both ends of a period, and what moved it. */
export async function walletLiability(db: Queries, period: Period): Promise<WalletLiability> {
  const { amountMinor, effectiveAt } = ledgerEntries;
  const { type } = ledgerTransactions;
  const taken = (by: SQL) => sumMinor(sql`CASE WHEN ${by} THEN greatest(${amountMinor}, 0) END`);
  const flows = await db
    .select({
      currency: ledgerAccounts.currency,
      issued: sumMinor(sql`greatest(-${amountMinor}, 0)`),
      spent: taken(sql`${type} = 'sale'`),
      expired: taken(sql`${type} = 'credit_expiry'`),
      withdrawn: taken(sql`${type} NOT IN ('sale', 'credit_expiry')`),
    })
    .from(ledgerEntries)
    .innerJoin(ledgerAccounts, eq(ledgerAccounts.id, ledgerEntries.accountId))
    .innerJoin(ledgerTransactions, eq(ledgerTransactions.id, ledgerEntries.transactionId))
    .where(and(eq(ledgerAccounts.type, "customer_wallet"), within(period, sql`${effectiveAt}`)))
    .groupBy(ledgerAccounts.currency);

  const currencies = (await readMovements(db, period))
    .filter((movement) => movement.type === "customer_wallet")
    .map(({ currency, openingMinor, closingMinor }) => {
      const flow = flows.find((row) => row.currency === currency);
      return {
        currency,
        opening_minor: -openingMinor,
        issued_minor: flow?.issued ?? 0n,
        spent_minor: flow?.spent ?? 0n,
        expired_minor: flow?.expired ?? 0n,
        withdrawn_minor: flow?.withdrawn ?? 0n,
        closing_minor: -closingMinor,
      };
    });
  return { period, currencies: currencies.filter((part) => figures.some((figure) => part[`${figure}_minor`] !== 0n)) };
}

export const walletLiabilityRows = ({ currencies }: WalletLiability): Cell[][] => [
  ["currency", ...figures],
  ...currencies.map((part) => [
    part.currency,
    ...figures.map((figure) => money(part[`${figure}_minor`], part.currency)),
  ]),
];

export const walletLiabilityParts: PartsOf = (period, { column }) => {
  const parts = (sign: 1 | -1, chosen: SQL) => entryParts(sign, sql`account.type = 'customer_wallet' AND ${chosen}`);
  const taken = (by: SQL) => parts(1, sql`${within(period, entryTime)} AND amount_minor > 0 AND ${by}`);
  return {
    opening: parts(-1, beforeStart(period)),
    issued: parts(-1, sql`${within(period, entryTime)} AND amount_minor < 0`),
    spent: taken(sql`header.type = 'sale'`),
    expired: taken(sql`header.type = 'credit_expiry'`),
    withdrawn: taken(sql`header.type NOT IN ('sale', 'credit_expiry')`),
    closing: parts(-1, beforeEnd(period)),
  }[column];
};
