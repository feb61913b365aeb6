import { Command, Option } from "commander";
import { needPooler } from "../harness/pooler.ts";
import { prepareBaselines } from "./baselines.ts";
import { measureFigure, type Figure, type Result } from "./figure.ts";
import { measureGrowth } from "./growth.ts";
import { measureImport } from "./import.ts";
import { startCluster } from "./rig.ts";
import { saleAtStripeLimits, ticketAtStripeLimits } from "./sales.ts";
import { ledgerBatch, ledgerPost, seatHold, settlement } from "./transactions.ts";
import { inbox, inboxNode, webhookToLedger } from "./webhooks.ts";
import { measureYear } from "./year.ts";

const figures: Record<string, Figure> = {
  sale_at_stripe_limits: saleAtStripeLimits,
  ticket_at_stripe_limits: ticketAtStripeLimits,
  ledger_post: ledgerPost,
  ledger_batch: ledgerBatch,
  settlement,
  seat_hold: seatHold,
  inbox,
  inbox_node: inboxNode,
  webhook_to_ledger: webhookToLedger,
};
/** These fill databases of their own. */
const histories = { growth: measureGrowth, year: measureYear, import: measureImport };
const names = [...Object.keys(figures), ...Object.keys(histories)];

const { json, only } = new Command("npm run bench --")
  .option("--json", "print {name: {value, baseline, ratio}}")
  .addOption(new Option("--only <names...>", "measure these alone").choices(names).default(names))
  .parse()
  .opts<{ json?: true; only: string[] }>();

const rounded = (_: string, value: unknown) =>
  typeof value === "number" ? Number(value.toPrecision(value < 1000 ? 3 : 4)) : value;

function describe(name: string, { value, baseline, ratio, target, ...more }: Result): string {
  const show = (figure: number) => String(rounded("", figure));
  const verdict = `${ratio >= target ? "reaches" : "MISSES"} ${target}`;
  const lines = Object.entries(more).map(([key, figure]) => `\n  ${key} ${show(figure)}`);
  return `${name}: ${show(value)}/s, ${show(ratio)} x the baseline's ${show(baseline)}/s, ${verdict}${lines.join("")}`;
}

// Whatever has been started stops on exit, which a signal alone would skip.
process.setMaxListeners(50);
for (const signal of ["SIGINT", "SIGTERM"]) process.once(signal, () => process.exit(1));
if (only.some((name) => /^(inbox|webhook_to_ledger|.*_at_stripe_limits)$/.test(name))) needPooler();
await using cluster = await startCluster();
const runBaseline = await prepareBaselines(cluster);

const results: Record<string, Result> = {};
for (const name of only) {
  const figure = figures[name];
  if (figure) results[name] = await measureFigure(cluster, name, figure, runBaseline);
  else results[name] = await histories[name as keyof typeof histories](cluster, runBaseline);
  (json ? console.error : console.log)(describe(name, results[name]));
}
if (json) console.log(JSON.stringify(results, rounded, 2));
