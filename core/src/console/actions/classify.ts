import { classificationAccounts } from "@moneyspine/contract";
import * as api from "@moneyspine/contract/api";
import { choicesOf } from "../view/form.ts";
import { address } from "../view/parts.ts";
import type { Action } from "./action.ts";

/** Its subject is a balance transaction. */
export const classify: Action = {
  label: "Classify",
  done: "The money is classified.",
  prepare: (_desk, id) => ({
    about: `This books ${id} to the account that you choose. Find out in Stripe's Dashboard what it was for.`,
    fields: [
      {
        name: "account",
        label: "Account",
        choices: choicesOf(classificationAccounts.toReversed()),
      },
    ],
    back: address(""),
    endpoint: api.classifyBalanceTransaction,
    input: ({ account, reason }) => ({ params: { id }, body: { account, reason } }),
  }),
};
