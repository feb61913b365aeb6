import type Stripe from "stripe";
import { createCustomer } from "../customers/create.ts";
import { closeDispute, openDispute } from "../disputes/lifecycle.ts";
import { createRefund } from "../refunds/create.ts";
import { cancelOnRequest } from "../subscriptions/cancel.ts";
import { subscribeDirectly } from "../subscriptions/start.ts";
import { setTax } from "../tax-rates/assign.ts";
import { createTransfer } from "../transfers/create.ts";
import { createReversal } from "../transfers/reverse.ts";
import { follow, linked, type World } from "../world/world.ts";
import { later, pick, roll, type History } from "./history.ts";
import {
  chargeCard,
  chargeForSeller,
  chargeInCheckout,
  chargeInGroup,
  settledPart,
  transferInGroup,
  type Sale,
} from "./payments.ts";

type Way = (world: World, history: History, sale: Sale) => void;

const refundRate = 0.05;
const disputeRate = 0.008;

/** Now and then the buyer gets money back, and the sellers give back their part of it. */
function afterSale(world: World, history: History, charge: Stripe.Charge, separate: Stripe.Transfer[] = []): void {
  const fate = roll(world, history);
  if (fate < refundRate) {
    const amount = fate < refundRate / 3 ? Math.floor(charge.amount / 2) : charge.amount;
    later(world, history, [1, 14], (then) => refund(then, charge, amount, separate));
  } else if (fate < refundRate + disputeRate) {
    const transfers = [follow(world, "transfer", charge.transfer) ?? separate].flat();
    later(world, history, [2, 10], (then) => dispute(then, history, charge, transfers));
  }
}

function refund(world: World, charge: Stripe.Charge, amount: number, separate: Stripe.Transfer[]): void {
  const undo = { reverse_transfer: Boolean(charge.transfer), refund_application_fee: Boolean(charge.application_fee) };
  createRefund(world, { charge: charge.id, amount, ...undo });
  for (const transfer of separate)
    createReversal(world, { amount: Math.ceil((transfer.amount * amount) / charge.amount) }, transfer.id);
}

function dispute(world: World, history: History, charge: Stripe.Charge, transfers: Stripe.Transfer[]): void {
  const { id } = openDispute(world, charge.id);
  const outcome = roll(world, history) < 0.4 ? "won" : "lost";
  later(world, history, [5, 20], (then) => {
    closeDispute(then, id, outcome);
    if (outcome === "won") return;
    for (const transfer of transfers) createReversal(then, { refund_application_fee: true }, transfer.id);
  });
}

const plain: Way = (world, history, sale) => afterSale(world, history, chargeCard(world, sale));

const inCheckout: Way = (world, history, sale) =>
  afterSale(world, history, chargeInCheckout(world, sale, pick(world, history, history.taxRates).id));

const subscription: Way = (world, history) => {
  const customerId = createCustomer(world, { email: "subscriber@example.com" }).id;
  const { country, inclusive, percentage } = pick(world, history, history.taxRates);
  setTax(world, customerId, { country: String(country), inclusive, percentage });
  const { id } = subscribeDirectly(world, { priceId: history.plan.id, customerId });
  later(world, history, [10, 120], (then) => cancelOnRequest(then, id));
};

const withApplicationFee: Way = (world, history, sale) => afterSale(world, history, chargeForSeller(world, sale));

const withTransferAmount: Way = (world, history, sale) => {
  const transfer_data = { destination: sale.seller.id, amount: sale.amount - sale.commission };
  afterSale(world, history, chargeCard(world, sale, { transfer_data }));
};

const withReversedCommission: Way = (world, history, sale) => {
  const charge = chargeCard(world, sale, { transfer_data: { destination: sale.seller.id } });
  const { amount } = settledPart(world, charge, sale.commission);
  createReversal(world, { amount }, linked(world, "transfer", charge.transfer).id);
  afterSale(world, history, charge);
};

const fromSource: Way = (world, history, sale) => {
  const charge = chargeCard(world, sale);
  const share = settledPart(world, charge, sale.amount - sale.commission);
  const transfer = createTransfer(world, { ...share, destination: sale.seller.id, source_transaction: charge.id });
  afterSale(world, history, charge, [transfer]);
};

/** Some of these are split between two sellers. */
const inGroup: Way = (world, history, sale) => {
  const charge = chargeInGroup(world, sale);
  const share = sale.amount - sale.commission;
  const partner = pick(world, history, history.sellers);
  const partnerShare = partner !== sale.seller && roll(world, history) < 0.2 ? Math.round(share / 3) : 0;
  later(world, history, [2, 7], (then) => {
    const transfers = [transferInGroup(then, charge, sale.seller, share - partnerShare)];
    if (partnerShare > 0) transfers.push(transferInGroup(then, charge, partner, partnerShare));
    afterSale(then, history, charge, transfers);
  });
};

/** Only half is ever refunded, since Stripe keeps its fee and the seller's balance must cover later reversals. */
const direct: Way = (world, history, sale) => {
  const account = sale.seller.id;
  const charge = chargeCard({ ...world, account }, sale, { application_fee_amount: sale.commission });
  if (roll(world, history) >= refundRate) return;
  const params = { charge: charge.id, amount: Math.floor(sale.amount / 2), refund_application_fee: true };
  later(world, history, [1, 14], (then) => createRefund({ ...then, account }, params));
};

const percentages: [Way, number][] = [
  [plain, 8],
  [inCheckout, 8],
  [subscription, 2],
  [withApplicationFee, 40],
  [withTransferAmount, 10],
  [withReversedCommission, 5],
  [fromSource, 10],
  [inGroup, 10],
  [direct, 7],
];

const mix = percentages.flatMap(([way, percentage]) => Array.from({ length: percentage }, () => way));

/** A sale that loses the platform nothing by mistake. */
export const sellCorrectly: Way = (world, history, sale) => pick(world, history, mix)(world, history, sale);
