import { refundStates } from "@moneyspine/contract";
import * as api from "@moneyspine/contract/api";
import { money } from "@moneyspine/money";
import { button } from "../actions/button.ts";
import { amountOf } from "../view/formats.ts";
import { choiceFilter, datedFilters, through, type List } from "../view/list.ts";
import { badge, code, orderLink } from "../view/parts.ts";

export const paymentList: List = {
  nouns: ["payment"],
  filters: datedFilters(choiceFilter("state", api.listPayments.query.shape.state.unwrap().options)),
  headers: ["Paid", "Order", "Charge", "State", "Amount", "Owed back", ""],
  read: through(api.listPayments, (payments, desk) =>
    payments.map((payment) => [
      payment.paid_at,
      orderLink(payment.order_id),
      code(payment.provider_charge_id),
      badge(payment.unapplied_reason ? "unapplied" : "applied"),
      money(payment.amount_minor + payment.corrected_minor, payment.currency),
      payment.owed_minor > 0n && money(payment.owed_minor, payment.currency),
      payment.owed_minor > 0n && button(desk, "pay-back", payment.id),
    ]),
  ),
};

export const refundList: List = {
  nouns: ["refund"],
  filters: datedFilters(choiceFilter("state", refundStates)),
  headers: ["Granted", "Order", "Refund", "State", "Why it failed", "Amount"],
  read: through(api.listRefunds, (refunds) =>
    refunds.map((refund) => [
      refund.created_at,
      orderLink(refund.order_id),
      code(refund.provider_refund_id ?? refund.id),
      badge(refund.state),
      refund.failure_message,
      amountOf(refund),
    ]),
  ),
};

export const bankTransferList: List = {
  nouns: ["bank transfer"],
  filters: datedFilters(choiceFilter("state", api.ManualPayment.shape.state.options)),
  headers: ["Reference", "Order", "State", "Awaited until", "Due", "Received", ""],
  read: through(api.listManualPayments, (transfers, desk) =>
    transfers.map((transfer) => [
      code(transfer.reference),
      orderLink(transfer.order_id),
      badge(transfer.state),
      transfer.expires_at,
      amountOf(transfer),
      transfer.received && amountOf(transfer.received),
      (["awaited", "expired"].includes(transfer.state) || transfer.awaits_rest) &&
        button(desk, "approve", transfer.reference),
    ]),
  ),
};
