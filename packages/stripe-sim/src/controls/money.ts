import { z } from "zod";
import { actingAs } from "../accounts/standing.ts";
import { convertBalance } from "../balance/conversion.ts";
import { currencyCode, settlementCurrency } from "../balance/currencies.ts";
import { holdReserve, releaseReserve } from "../balance/reserves.ts";
import { bookTransaction, chargeFee, tamper, topUp } from "../balance/transactions.ts";
import { bounceDebit } from "../charges/bounce.ts";
import { chargeOf } from "../checkout/controls.ts";
import { closeDispute, disputeOutcomes, escalateDispute, openDispute } from "../disputes/lifecycle.ts";
import { warnOfFraud } from "../fraud-warnings/create.ts";
import { createPayout } from "../payouts/manual.ts";
import { finishPayout, payOut } from "../payouts/pay-out.ts";
import { createRefund } from "../refunds/create.ts";
import { finishRefund, refundOutcomes } from "../refunds/finish.ts";
import type { State } from "../world/state.ts";
import { records } from "../world/world.ts";
import { amount, control, id } from "./control.ts";

const reserve = { kind: z.enum(["connect", "risk"]), amount, currency: currencyCode.optional() };

export const moneyControls = {
  /** The id of the charge that paid a session. */
  chargeOf: control(chargeOf, { sessionId: id }),
  /** Refunds what is left of a charge, or a part, with no metadata. */
  refundFromDashboard: control(
    (world, chargeId: string, amount?: number) => createRefund(world, { charge: chargeId, amount }),
    { chargeId: id, amount: amount.optional() },
  ),
  /** Sets the status in which refunds start from now on. */
  setRefundOutcome: control(
    ({ state }, outcome: State["refundOutcome"]): void => void (state.refundOutcome = outcome),
    {
      outcome: z.enum(["succeeded", "pending"]),
    },
  ),
  /** Ends a pending refund, or fails one that had succeeded. */
  finishRefund: control(finishRefund, { refundId: id, outcome: z.enum(refundOutcomes) }),

  /** A bank debit fails after its funds were credited. Takes the id of the charge or of its PaymentIntent. */
  bounceDebit: control(bounceDebit, { paymentId: id }),
  /** The buyer's bank disputes a charge, refunded or not. */
  openDispute: control(
    openDispute,
    { chargeId: id },
    { amount: amount.optional(), fee: z.int().min(0).optional(), inquiry: z.boolean().optional() },
  ),
  /** An inquiry becomes a chargeback. */
  escalateDispute: control(escalateDispute, { disputeId: id }),
  /** Decides a dispute. A lost one may still be won. */
  closeDispute: control(closeDispute, { disputeId: id, outcome: z.enum(disputeOutcomes) }),
  /** The card's issuer reports a charge as fraud. */
  warnOfFraud: control(warnOfFraud, { chargeId: id }),

  /** Stripe takes a fee that belongs to no charge. There is no event. */
  chargeFee: control(chargeFee, { amount }),
  /** Adds funds that are available at once. There is no event. */
  topUp: control(topUp, { amount, currency: currencyCode.optional() }),
  /** Stripe sets funds aside, against sellers' negative balances (`connect`) or the platform's own `risk`. */
  holdReserve: control(holdReserve, reserve),
  /** Stripe gives back funds that it had set aside. */
  releaseReserve: control(releaseReserve, reserve),
  /** Converts available funds into another of the platform's currencies. Returns the debit and the credit. */
  convertBalance: control(convertBalance, { amount, from: currencyCode, to: currencyCode }),
  /** Any balance transaction, with no source and no event. */
  bookTransaction: control(
    bookTransaction,
    {},
    {
      type: id,
      reportingCategory: id,
      amount: z.int(),
      fee: z.int().optional(),
      currency: currencyCode.optional(),
      description: z.string().optional(),
    },
  ),
  /** Starts an automatic payout of all available funds, the platform's or a connected account's. */
  payOut: control((world, accountId?: string) => payOut(actingAs(world, accountId)), { accountId: id.optional() }),
  /** The platform pays out a sum of its own choosing. The currency defaults to `eur`. */
  payOutManually: control(
    (world, amount: number, currency: string = settlementCurrency) => createPayout(world, { amount, currency }),
    { amount, currency: currencyCode.optional() },
  ),
  /** The bank answers a payout. A paid one may still fail. */
  finishPayout: control(finishPayout, { payoutId: id, outcome: z.enum(["paid", "failed"]) }),
  /** Silently changes a balance transaction's amount and net, and with them the balance. */
  tamper: control(tamper, { transactionId: id, deltaAmount: z.int() }),
  /** Every stored object by kind, oldest first. Of the kinds that a connected account has too, the platform's or that account's. */
  records: control((world, accountId?: string) => records(actingAs(world, accountId)), { accountId: id.optional() }),
};
