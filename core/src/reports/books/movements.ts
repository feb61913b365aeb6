import { accountTypes, type AccountType } from "@moneyspine/contract";
import { totalOf } from "@moneyspine/money";
import { balancesBefore } from "../../ledger/checkpoints/read.ts";
import type { Period } from "../../ledger/periods/period.ts";
import type { Queries } from "../../platform/database/pool.ts";

/** Debits less credits of one type of account, at both ends of a period. */
export interface Movement {
  currency: string;
  type: AccountType;
  openingMinor: bigint;
  closingMinor: bigint;
}

export const changeMinor = ({ openingMinor, closingMinor }: Movement) => closingMinor - openingMinor;

/** Every type of account in the chart's order, for each currency that had been used by the period's end. */
export async function readMovements(db: Queries, period: Period): Promise<Movement[]> {
  const opening = period.starts_at ? await balancesBefore(db, period.starts_at) : [];
  const closing = await balancesBefore(db, period.ends_at);
  return [...new Set(closing.map(({ currency }) => currency))].toSorted().flatMap((currency) =>
    accountTypes.map((type) => {
      const of = (rows: typeof closing) =>
        totalOf(rows.filter((row) => row.currency === currency && row.type === type));
      return { currency, type, openingMinor: of(opening), closingMinor: of(closing) };
    }),
  );
}
