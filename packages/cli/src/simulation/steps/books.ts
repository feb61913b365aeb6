import * as api from "@moneyspine/contract/api";
import { call, type Steps } from "../actor.ts";
import type { Actor } from "../world.ts";
import { ownPath } from "./buying.ts";

const reports = [
  api.getTrialBalanceReport,
  api.getBalanceSheet,
  api.getIncomeStatement,
  api.getTaxReport,
  api.getSellerTotals,
  api.getWalletLiability,
  api.getDeferredRevenue,
];

/** Every report from the start of the books through a day, each as one text. */
export async function readReports(actor: Actor, through: string): Promise<string[]> {
  const texts: string[] = [];
  for (const report of reports) texts.push(JSON.stringify(await call(actor, report, { query: { through } })));
  return texts;
}

export const booksSteps: Steps = {
  "close yesterday's books": [
    1,
    async (actor) => {
      const { time, outside } = actor.world;
      const through = new Date(time.milliseconds - 86_400_000).toISOString().slice(0, 10);
      await call(actor, api.closeBooks, { body: { through } });
      if (!outside.filedReports.has(through)) outside.filedReports.set(through, await readReports(actor, through));
    },
  ],
  "erase a customer": [
    1,
    (actor) => call(actor, api.eraseCustomer, { params: ownPath(actor), body: { reason: "Asked" } }),
  ],
};
