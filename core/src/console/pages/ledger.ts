import * as api from "@moneyspine/contract/api";
import { money } from "@moneyspine/money";
import { html } from "hono/html";
import { z } from "zod";
import { findTransactions } from "../../ledger/search.ts";
import type { Desk } from "../desk.ts";
import { debitAndCredit, type Cell } from "../view/formats.ts";
import type { PageMaker } from "../view/layout.ts";
import { address, code, idLink, link, olderLink, section, words } from "../view/parts.ts";

type Entry = z.output<typeof api.LedgerTransaction>["entries"][number];

export const entryCells = (entry: Entry): Cell[] => [
  link(address(`/accounts/${entry.account_id}`), words(entry.account_type)),
  ...debitAndCredit(entry.amount_minor, entry.currency),
];

export const accountsTable = ({ table }: Desk, accounts: z.output<typeof api.LedgerAccount>[]) =>
  table(
    ["Account", "Class", "Owner", "Currency", "Debit", "Credit"],
    accounts.map((account) => [
      link(address(`/accounts/${account.id}`), words(account.type)),
      words(account.class),
      idLink(account.owner_id),
      account.currency,
      ...debitAndCredit(account.balance_minor, account.currency),
    ]),
    { empty: "Nothing has been booked.", figuresFrom: 4 },
  );

/** Owned accounts are many, so the first view sums each type. */
export const accountsPage: PageMaker = async (desk, { query }) => {
  if (query.type) {
    const page = await desk.ask(api.listLedgerAccounts, { query });
    const [only, ...more] = page.data;
    if (only?.owner_id === null && more.length === 0) return { redirect: address(`/accounts/${only.id}`) };
    return {
      title: `Accounts: ${words(query.type).toLowerCase()}`,
      body: html`${accountsTable(desk, page.data)}${olderLink("/accounts", query, page)}`,
    };
  }
  const { currencies } = await desk.ask(api.getTrialBalance);
  const tables = currencies.map(({ currency, accounts, ...totals }) => {
    const sides = (row: typeof totals) =>
      [row.debit_minor, row.credit_minor].map((minor) => minor > 0n && money(minor, currency));
    const rows = accounts.map((account) => [
      link(address("/accounts", { type: account.type, currency }), words(account.type)),
      words(account.class),
      ...sides(account),
    ]);
    return section(
      currency,
      desk.table(["Account", "Class", "Debit", "Credit"], rows, {
        figuresFrom: 2,
        total: ["Total", null, ...sides(totals)],
      }),
    );
  });
  return { title: "Accounts", body: html`${tables.length > 0 ? tables : accountsTable(desk, [])}` };
};

export const accountPage: PageMaker = async ({ ask, facts, table }, { id, query }) => {
  const account = await ask(api.getLedgerAccount, { params: { id } });
  const page = await ask(api.listLedgerEntries, { params: { id }, query });
  const { balance_minor: balanceMinor, currency } = account;
  const rows = page.data.map((entry) => [
    entry.effective_at,
    link(address("/journal", { id: entry.transaction_id }), words(entry.type)),
    idLink(entry.reference_id),
    code(entry.stripe_object_id),
    ...debitAndCredit(entry.amount_minor, currency),
  ]);
  return {
    title: `${words(account.type)} in ${currency}`,
    body: html`${facts({
      [balanceMinor < 0n ? "Credit balance" : "Debit balance"]: money(
        balanceMinor < 0n ? -balanceMinor : balanceMinor,
        currency,
      ),
      Class: words(account.class),
      Owner: idLink(account.owner_id),
      Id: code(id),
    })}
    ${section("Entries", table(["Effective", "Transaction", "Reference", "Stripe object", "Debit", "Credit"], rows, { figuresFrom: 4 }))}
    ${olderLink(`/accounts/${id}`, query, page)}`,
  };
};

/** The whole journal, or with `id` one transaction, or all that are filed under a reference or a Stripe object. */
export const journalPage: PageMaker = async ({ db, ask, table }, { query }) => {
  const { id } = query;
  const page = id
    ? { data: await findTransactions(db, id), next_cursor: null }
    : await ask(api.listLedgerTransactions, { query });
  const rows = page.data.flatMap(({ entries, ...header }) =>
    entries.map((entry, leg) => [
      leg === 0 && header.effective_at,
      [html`<strong>${words(header.type)}</strong>`, html`<span class="quiet">${code(header.id)}</span>`][leg],
      [idLink(header.reference_id), idLink(header.stripe_object_id)][leg],
      ...entryCells(entry),
    ]),
  );
  return {
    title: id ? `Journal of ${id}` : "Journal",
    body: html`<div class="journal">
        ${table(["Effective", "Transaction", "Reference", "Account", "Debit", "Credit"], rows, { empty: "Nothing has been booked.", figuresFrom: 4 })}
      </div>
      ${olderLink("/journal", query, page)}`,
  };
};
