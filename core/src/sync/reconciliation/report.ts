import * as api from "@moneyspine/contract/api";
import { balanceTransactions, reconciliations } from "@moneyspine/db";
import { totalOf, type Money } from "@moneyspine/money";
import { count, desc, eq, isNotNull } from "drizzle-orm";
import { z } from "zod";
import type { Queries } from "../../platform/database/pool.ts";
import { sumMinor } from "../../platform/database/sums.ts";
import type { Store } from "../../platform/store.ts";
import { restatedTransactions, type Comparison } from "./compare.ts";
import { ageOf } from "./repair.ts";

export type Report = z.output<typeof api.ReconciliationReport>;

const maxListedBreaks = 1000;

export async function writeReport(
  { db, clock }: Store,
  balances: readonly Comparison[],
  clearing: { breaks: Report["breaks"]; inTransit: Money[] },
): Promise<Report> {
  const restated = (await restatedTransactions(db)).map((row) => ({
    kind: "restated" as const,
    object_id: row.id,
    currency: row.currency,
    amount_minor: row.changeMinor,
    age_seconds: ageOf(row.occurredAt, clock.now()),
    detail: `Stripe has changed this ${row.type} of ${row.objectId} since it was imported.`,
  }));
  const unexplained = balances
    .filter(({ unexplainedMinor }) => unexplainedMinor !== 0n)
    .map(({ currency, unexplainedMinor }) => ({
      kind: "balance" as const,
      object_id: "stripe_balance",
      currency,
      amount_minor: unexplainedMinor,
      age_seconds: 0,
      detail: "No balance transaction explains this difference. Run `moneyspine check`.",
    }));
  const breaks = [...unexplained, ...restated, ...clearing.breaks];

  return {
    clean: breaks.length === 0,
    balances: balances.map(({ currency, stripeMinor, ledgerMinor }) => ({
      currency,
      stripe_minor: stripeMinor,
      ledger_minor: ledgerMinor,
    })),
    break_count: breaks.length,
    breaks: breaks.slice(0, maxListedBreaks),
    in_transit: [...Map.groupBy(clearing.inTransit, (amount) => amount.currency)].map(([currency, amounts]) => ({
      currency,
      count: amounts.length,
      amount_minor: totalOf(amounts),
    })),
    suspense: await db
      .select({
        currency: balanceTransactions.objectCurrency,
        count: count(),
        amount_minor: sumMinor(balanceTransactions.objectAmountMinor),
      })
      .from(balanceTransactions)
      .where(eq(balanceTransactions.bookedTo, "suspense"))
      .groupBy(balanceTransactions.objectCurrency)
      .orderBy(balanceTransactions.objectCurrency),
  };
}

export function runView(run: typeof reconciliations.$inferSelect): z.output<typeof api.Reconciliation> {
  const { id, stage, read, imported, repaired } = run;
  const report = api.ReconciliationReport.nullable().parse(run.report);
  return { id, stage, read, imported, repaired, report, started_at: run.startedAt, finished_at: run.finishedAt };
}

export async function lastFinishedRun(db: Queries) {
  const [run] = await db
    .select()
    .from(reconciliations)
    .where(isNotNull(reconciliations.finishedAt))
    .orderBy(desc(reconciliations.id))
    .limit(1);
  return run && runView(run);
}
