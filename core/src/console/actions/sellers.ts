import * as api from "@moneyspine/contract/api";
import type { Endpoint } from "@moneyspine/contract/api";
import { sellerWithId } from "../../marketplace/search.ts";
import { validate } from "../../platform/http/input.ts";
import type { Field, Form } from "../view/form.ts";
import { address } from "../view/parts.ts";
import { typedMinor, type Action } from "./action.ts";

interface BalanceChange extends Pick<Action, "label" | "done"> {
  about: (seller: string) => string;
  endpoint: Endpoint;
  fields?: Field[];
  amountHint?: string;
  body?: (form: Form, amountMinor: number | undefined) => object;
}

const changeBalance = ({ about, endpoint, fields = [], amountHint, body, ...texts }: BalanceChange): Action => ({
  ...texts,
  async prepare(desk, id) {
    const { externalId, knownAs } = await sellerWithId(desk.db, id);
    return {
      about: `${about(knownAs)} The reason is on their statement.`,
      fields: [
        ...fields,
        { name: "amount", label: "Amount", inputMode: "decimal", hint: amountHint, optional: amountHint !== undefined },
        { name: "currency", label: "Currency", value: desk.installation.defaultCurrency ?? "" },
      ],
      back: address(`/sellers/${id}`),
      endpoint,
      input(form) {
        const currency = validate(
          api.adjustSellerBalance.body.shape.currency,
          form.currency?.toUpperCase(),
          "currency",
        );
        const amountMinor = form.amount === undefined ? undefined : typedMinor(form.amount, currency);
        return {
          params: { external_id: externalId },
          body: { currency, amount_minor: amountMinor, reason: form.reason, ...body?.(form, amountMinor) },
        };
      },
    };
  },
});

export const adjustSeller = changeBalance({
  label: "Adjust balance",
  done: "The seller's balance is adjusted.",
  about: (seller) => `This changes what ${seller} is owed.`,
  endpoint: api.adjustSellerBalance,
  fields: [
    { name: "direction", label: "Change", choices: { more: "They are owed more", less: "They are owed less" } },
    {
      name: "account",
      label: "Because of",
      choices: { adjustments: "A bonus or a penalty", opening_balance: "A wrong opening balance" },
    },
  ],
  body: ({ direction, account }, amountMinor = 0) => ({
    account,
    amount_minor: direction === "less" ? -amountMinor : amountMinor,
  }),
});

export const outsidePayout = changeBalance({
  label: "Record a bank payment",
  done: "The payment is recorded.",
  about: (seller) =>
    `This records that you have paid ${seller} from your bank. It sends no money, and Stripe will not pay the amount too.`,
  endpoint: api.recordOutsidePayout,
  fields: [
    {
      name: "order",
      label: "For the order",
      hint: "Blank pays their oldest earnings.",
      optional: true,
      sentAs: ["order_id"],
    },
  ],
  body: ({ order }) => ({ order_id: order }),
});

export const writeOffDebt = changeBalance({
  label: "Write off debt",
  done: "The debt is written off.",
  about: (seller) => `This stops collecting what ${seller} owes, and books it to adjustments.`,
  endpoint: api.writeOffSellerDebt,
  amountHint: "Blank writes off all of it.",
});

export const replaceAccount: Action = {
  label: "Replace Stripe account",
  done: "The seller's Stripe account is replaced.",
  async prepare(desk, id) {
    const { externalId, knownAs, stripeAccountId } = await sellerWithId(desk.db, id);
    return {
      about: `What ${knownAs} is owed will go to the new account. Refunds of what ${stripeAccountId ?? "an earlier one"} was paid are still taken from there.`,
      fields: [
        {
          name: "account",
          label: "New account",
          sentAs: ["stripe_account_id"],
          placeholder: "acct_…",
          hint: "Blank leaves them without one, so that they can onboard again.",
          optional: true,
        },
      ],
      back: address(`/sellers/${id}`),
      endpoint: api.replacePayoutAccount,
      input: ({ account, reason }) => ({
        params: { external_id: externalId },
        body: { stripe_account_id: account, reason },
      }),
    };
  },
};
