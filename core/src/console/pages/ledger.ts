import { accountTypes, bookings, transactionTypes } from "@moneyspine/contract";
import * as api from "@moneyspine/contract/api";
import { money } from "@moneyspine/money";
import { html } from "hono/html";
import type { z } from "zod";
import { findTransactions } from "../../ledger/search.ts";
import { byId } from "../../platform/database/paging.ts";
import { ordersBehind } from "../../reports/figures/order-behind.ts";
import { button } from "../actions/button.ts";
import type { Desk } from "../desk.ts";
import { periodFields } from "../view/form.ts";
import { amountOf, debitAndCredit, type Cell } from "../view/formats.ts";
import {
  choiceFilter,
  datedFilters,
  showList,
  sortFilter,
  through,
  yesOrNoFilter,
  type List,
  tableOf,
} from "../view/list.ts";
import { namesFor } from "../view/names.ts";
import { textFilter, type PageMaker } from "../view/page.ts";
import { address, code, idLink, link, orderLink, section, words } from "../view/parts.ts";

type Transaction = z.output<typeof api.LedgerTransaction>;
type Posted = Pick<Transaction, "type" | "reference_id" | "stripe_object_id" | "effective_at" | "moved_from"> & {
  transaction_id: string;
};

export const entryCells = (entry: Transaction["entries"][number]): Cell[] => [
  link(address(`/accounts/${entry.account_id}`), words(entry.account_type)),
  ...debitAndCredit(entry.amount_minor, entry.currency),
];

export const postedHeaders = ["Effective", "Late, from", "Transaction", "Order or reference"];

export const lateFilter = yesOrNoFilter("late", "Booked late");
const transactionFilters = [...periodFields, choiceFilter("type", transactionTypes.toSorted()), lateFilter];

/** Returns the function that gives the cells under `postedHeaders`. A late fact shows the time that it belongs to. */
export async function postedCellsFor({ db }: Desk, transactionIds: string[]) {
  const orders = await ordersBehind(db, transactionIds);
  return (posted: Posted): Cell[] => [
    posted.effective_at,
    posted.moved_from,
    link(address("/journal", { id: posted.transaction_id }), words(posted.type)),
    orderLink(orders.get(posted.transaction_id) ?? null) || idLink(posted.stripe_object_id ?? posted.reference_id),
  ];
}

export const accountList: List = {
  nouns: ["account"],
  filters: [choiceFilter("type", accountTypes), textFilter("currency")],
  headers: ["Account", "Class", "Owner", "Currency", "Debit", "Credit"],
  figuresFrom: 4,
  read: through(api.listLedgerAccounts, async (accounts, desk) => {
    const named = await namesFor(
      desk,
      accounts.map((account) => account.owner_id),
    );
    return accounts.map((account) => [
      link(address(`/accounts/${account.id}`), words(account.type)),
      words(account.class),
      named(account.owner_id),
      account.currency,
      ...debitAndCredit(account.balance_minor, account.currency),
    ]);
  }),
};

/** Owned accounts are many, so the first view sums each type. */
export const accountsPage: PageMaker = async (desk, request) => {
  if (Object.keys(request.query).length > 0 || request.wantsFile) return showList(desk, request, accountList);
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
  return {
    title: "Accounts",
    buttons: [html`<a class="button" download href="${address("/accounts", { download: "yes" })}">Download CSV</a>`],
    body: html`${tables.length > 0 ? tables : html`<p class="card quiet">Nothing has been booked.</p>`}`,
  };
};

const entryList = (id: string): List => ({
  nouns: ["entry", "entries"],
  filters: transactionFilters,
  headers: [...postedHeaders, "Debit", "Credit"],
  figuresFrom: postedHeaders.length,
  read: through(
    api.listLedgerEntries,
    async (entries, desk) => {
      const cells = await postedCellsFor(
        desk,
        entries.map((entry) => entry.transaction_id),
      );
      return entries.map((entry) => [...cells(entry), ...debitAndCredit(entry.amount_minor, entry.currency)]);
    },
    { id },
  ),
});

export const accountPage: PageMaker = async (desk, request) => {
  const { id } = request;
  const account = await desk.ask(api.getLedgerAccount, { params: { id } });
  const { balance_minor: balanceMinor, currency, owner_id: ownerId } = account;
  return showList(desk, request, entryList(id), {
    title: `${words(account.type)} in ${currency}`,
    above: desk.facts({
      [balanceMinor < 0n ? "Credit balance" : "Debit balance"]: money(
        balanceMinor < 0n ? -balanceMinor : balanceMinor,
        currency,
      ),
      Class: words(account.class),
      Owner: (await namesFor(desk, [ownerId]))(ownerId),
      Id: code(id),
    }),
  });
};

async function journalRows(transactions: Transaction[], desk: Desk): Promise<Cell[][]> {
  const cells = await postedCellsFor(desk, transactions.map(byId));
  const named = await namesFor(
    desk,
    transactions.flatMap(({ entries }) => entries.map((entry) => entry.owner_id)),
  );
  return transactions.flatMap(({ id, entries, ...header }) =>
    entries.map((entry) => {
      const [account, ...sides] = entryCells(entry);
      return [...cells({ ...header, transaction_id: id }), code(id), account, named(entry.owner_id), ...sides];
    }),
  );
}

const journal: List = {
  nouns: ["transaction"],
  filters: [...transactionFilters, sortFilter],
  headers: [...postedHeaders, "Id", "Account", "Owner", "Debit", "Credit"],
  figuresFrom: postedHeaders.length + 3,
  groupedBy: postedHeaders.length,
  read: through(api.listLedgerTransactions, journalRows),
};

/** The whole journal, or with `id` one transaction, or all that are filed under a reference or a Stripe object. */
export const journalPage: PageMaker = async (desk, request) => {
  const { id } = request.query;
  if (!id) return showList(desk, request, journal, { title: "Journal" });
  const rows = await journalRows(await findTransactions(desk.db, id), desk);
  return { title: `Journal of ${id}`, body: tableOf(desk, journal, rows) };
};

export const balanceTransactionList: List = {
  nouns: ["balance transaction"],
  filters: datedFilters(choiceFilter("booked_to", bookings)),
  headers: ["When", "Type", "Object", "Booked to", "Amount", "Stripe's fee", ""],
  read: through(api.listBalanceTransactions, (rows, desk) =>
    rows.map((row) => [
      row.occurred_at,
      words(row.type),
      idLink(row.object_id),
      words(row.booked_to ?? "clearing"),
      amountOf(row),
      row.fee_minor !== 0n && money(row.fee_minor, row.currency),
      row.booked_to === "suspense" && button(desk, "classify", row.id),
    ]),
  ),
};
