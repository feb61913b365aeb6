import * as api from "@moneyspine/contract/api";
import type { Progress } from "@moneyspine/core";
import { formatMoney, money, sumOver } from "@moneyspine/money";
import { z } from "zod";
import { table } from "../output.ts";
export type Summary = z.output<typeof api.Import> & {
  /** How many balance transactions this run added. */
  booked: number;
  /** Whether the ledger has Stripe's balance in every currency. */
  clean: boolean;
  balances: { currency: string; stripe_minor: bigint; ledger_minor: bigint }[];
  console_url: string | null;
};

const amount = (amountMinor: bigint, currency: string) => formatMoney(money(amountMinor, currency));
const counted = (count: number) => count.toLocaleString("en");

function tallies<Tally extends { currency: string; count: number; amount_minor: bigint }>(
  header: [string, string, string],
  rows: Tally[],
  label: (row: Tally) => string,
): string {
  const cells = rows.map((row) => [label(row), counted(row.count), amount(row.amount_minor, row.currency)]);
  return table(header, cells, { rightFrom: 1 });
}

const spaced = ({ kind }: { kind: string }) => kind.replaceAll("_", " ");

export function describeSummary(summary: Summary, dataOption: string): string {
  const { totals, balances, suspense, leaks } = summary;
  const booked = totals.map((total) => [
    spaced(total),
    counted(total.count),
    amount(total.amount_minor, total.currency),
    total.fee_minor === 0n ? "" : amount(total.fee_minor, total.currency),
  ]);
  const compared = balances.map(({ currency, stripe_minor: stripe, ledger_minor: ledger }) =>
    [stripe, ledger, stripe - ledger].map((minor) => amount(minor, currency)),
  );
  const lost = [...Map.groupBy(leaks, ({ currency }) => currency)].map(([currency, own]) =>
    amount(
      sumOver(own, (total) => total.amount_minor),
      currency,
    ),
  );
  const since = summary.since ? `since ${summary.since.toISOString()}` : "since the account's first day";

  return [
    `Booked ${counted(summary.booked)} new balance transactions. The books hold everything ${since}. Sellers: ${counted(summary.seller_count)}.`,
    booked.length > 0 && table(["BOOKED", "COUNT", "AMOUNT", "STRIPE'S FEE"], booked, { rightFrom: 1 }),
    compared.length > 0 && table(["AT STRIPE", "IN THE LEDGER", "DIFFERENCE"], compared, { rightFrom: 0 }),
    summary.clean
      ? "The books tie to Stripe."
      : "The books do not tie to Stripe, although all of its history was read again.",
    suspense.length > 0 && tallies(["IN SUSPENSE", "COUNT", "AMOUNT"], suspense, ({ type }) => type),
    leaks.length > 0 && tallies(["LEAK", "SALES", "LOST"], leaks, spaced),
    leaks.length > 0
      ? `Leaks come to ${lost.join(" and ")}. \`moneyspine books report leaks${dataOption}\` lists each with its Stripe ids.`
      : "No leak was found.",
    summary.console_url
      ? `Console: ${summary.console_url}\nCtrl-C stops it, and the data stays.`
      : "Without --exit, this command also serves the console.",
  ]
    .filter(Boolean)
    .join("\n\n");
}

const verbs = {
  reading: "Reading balance transactions",
  taxes: "Reading invoices and Checkout Sessions",
  booking: "Booking",
};

/** Prints a line when the stage changes, and then at most once a second. */
export function progressPrinter(): (progress: Progress) => void {
  let shown = { stage: "", at: 0 };
  return ({ stage, done, reached }) => {
    if (done === 0 || (stage === shown.stage && Date.now() - shown.at < 1000)) return;
    shown = { stage, at: Date.now() };
    const date = reached ? `, ${stage === "booking" ? "up" : "back"} to ${reached.toISOString().slice(0, 10)}` : "";
    console.error(`${verbs[stage]}: ${counted(done)}${date}`);
  };
}
