import type { Money } from "@moneyspine/money";
import type Stripe from "stripe";
import { fromUnixSeconds } from "../platform/clock.ts";
import { nearestFromStripe } from "./amounts.ts";
import { call, listAll } from "./call.ts";
import { createdSince, expanded, stripeId } from "./fields.ts";
import { claimedRow } from "./metadata.ts";
import type { Runtime } from "./runtime.ts";

/** An object at Stripe whose metadata says that a row of ours asked for it. */
export interface ClaimedObject {
  id: string;
  type: "payment" | "refund" | "transfer" | "reversal";
  rowId: string;
  orderId: string | null;
  paymentIntentId: string | null;
  stripeCustomerId: string | null;
  amount: Money;
  createdAt: Date;
}

type Claiming = Stripe.Charge | Stripe.Refund | Stripe.Transfer | Stripe.TransferReversal;

const kinds = {
  charge: ["payment", "attempt"],
  refund: ["refund", "refund"],
  transfer: ["transfer", "transfer"],
  transfer_reversal: ["reversal", "transfer"],
} as const;

const canClaim = (object: Stripe.BalanceTransactionSource): object is Claiming => object.object in kinds;

export function claimsOf(runtime: Runtime, object: Stripe.BalanceTransactionSource): ClaimedObject[] {
  if (!canClaim(object)) return [];
  const [type, field] = kinds[object.object];
  const rowId = claimedRow(runtime, object, field);
  if (rowId === null) return [];
  const charge = object.object === "charge" ? object : undefined;
  return [
    {
      id: object.id,
      type,
      rowId,
      orderId: claimedRow(runtime, object, "order"),
      paymentIntentId: stripeId(charge?.payment_intent),
      stripeCustomerId: stripeId(charge?.customer),
      amount: nearestFromStripe(object.amount, object.currency),
      createdAt: fromUnixSeconds(object.created),
    },
  ];
}

/** A customer's charges since then. Unlike the balance's list, this has one that was made a moment ago. */
export async function customerClaims(runtime: Runtime, customer: string, since: Date): Promise<ClaimedObject[]> {
  const filter = { customer, created: createdSince(since), expand: ["data.latest_charge"] };
  const payments = await listAll(runtime, (sdk, paging) => sdk.v1.paymentIntents.list({ ...filter, ...paging }));
  return payments.flatMap(({ latest_charge: latest, metadata }) => {
    const charge = expanded(latest ?? null);
    return charge?.paid ? claimsOf(runtime, { ...charge, metadata }) : [];
  });
}

/** The charge that a balance transaction's object hangs on: a refund's, a dispute's, a transfer's or a fee's. */
export async function chargeBehind(runtime: Runtime, transactionId: string): Promise<string | null> {
  const { source } = await call(runtime, (sdk) =>
    sdk.v1.balanceTransactions.retrieve(transactionId, { expand: ["source"] }),
  );
  const object = expanded(source);
  if (object?.object === "refund" || object?.object === "dispute") return stripeId(object.charge);
  if (object?.object === "transfer") return stripeId(object.source_transaction);
  return object?.object === "application_fee" ? stripeId(object.originating_transaction) : null;
}
