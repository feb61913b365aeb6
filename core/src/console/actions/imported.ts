import * as api from "@moneyspine/contract/api";
import { money } from "@moneyspine/money";
import { sellersKnownAs } from "../../marketplace/search.ts";
import { readLeak } from "../../sync/import/views.ts";
import { formatAmount } from "../view/formats.ts";
import { address } from "../view/parts.ts";
import { typedMinor, type Action } from "./action.ts";

export const chargeLeak: Action = {
  label: "Make it a debt",
  done: "The leak is the seller's debt.",
  async prepare(desk, id) {
    const leak = await readLeak(desk.db, id);
    const amount = formatAmount(money(leak.amount_minor - leak.debt_minor, leak.currency));
    const seller = leak.seller && (await sellersKnownAs(desk.db, [leak.seller]))[0]?.name;
    return {
      about: `${seller ?? "The seller"} will owe ${amount}, which their later earnings pay. Nothing is sent to Stripe. The reason is on their statement.`,
      fields: leak.seller ? [] : [{ name: "seller", label: "Seller", hint: "This sale has several." }],
      back: address(`/imported-sales/${leak.sale_id}`),
      endpoint: api.chargeLeak,
      input: ({ seller, reason }) => ({ params: { id }, body: { seller, reason } }),
    };
  },
};

export const refundImported: Action = {
  label: "Refund",
  done: "The refund has been asked for.",
  async prepare(desk, id) {
    const {
      currency,
      refundable_minor: leftMinor,
      transactions,
    } = await desk.ask(api.getImportedSale, { params: { id } });
    const sellers = transactions.some(({ kind }) => kind === "transfer")
      ? "The same part of the sellers' share is taken back from them."
      : "No transfer is tied to it, so nothing is taken back from a seller.";
    return {
      about: `${formatAmount(money(leftMinor, currency))} is left to refund. ${sellers}`,
      fields: [{ name: "amount", label: `Amount in ${currency}`, inputMode: "decimal" }],
      back: address(`/imported-sales/${id}`),
      endpoint: api.refundImportedSale,
      input: ({ amount = "", reason }) => ({
        params: { id },
        body: { amount_minor: typedMinor(amount, currency), reason },
      }),
    };
  },
};
