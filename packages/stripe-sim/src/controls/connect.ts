import { z } from "zod";
import { adjustConnectedBalance, connectedBalance } from "../accounts/balance.ts";
import { createConnectedAccount } from "../accounts/create.ts";
import { onboard, restrict, revokeAccess } from "../accounts/standing.ts";
import { currencyCode } from "../balance/currencies.ts";
import { createReversal } from "../transfers/reverse.ts";
import { amount, control, id } from "./control.ts";

export const connectControls = {
  /** The seller gives Stripe all that is due, and the requested capabilities become active. Undoes `restrict`. */
  onboard: control(onboard, { accountId: id }),
  /** Stripe turns off an account's capabilities and payouts. */
  restrict: control(restrict, { accountId: id }),
  /** The seller disconnects from the platform, whose key has no access to the account from then on. */
  revokeAccess: control(revokeAccess, { accountId: id }),
  /** An onboarded account that the platform had before, with no metadata and no event. */
  createConnectedAccount: control(createConnectedAccount, {}, { country: z.string().toUpperCase() }),
  /** Adds to a connected account's available balance, or takes from it. The currency defaults to the account's. */
  adjustConnectedBalance: control(adjustConnectedBalance, {
    accountId: id,
    amount: z.int(),
    currency: currencyCode.optional(),
  }),
  /** Pending plus available, in each currency that the account has ever held. */
  connectedBalance: control(connectedBalance, { accountId: id }),
  /** Reverses what is left of a transfer, or a part, with no metadata. */
  reverseFromDashboard: control(
    (world, transferId: string, amount?: number) => createReversal(world, { amount }, transferId),
    { transferId: id, amount: amount.optional() },
  ),
};
