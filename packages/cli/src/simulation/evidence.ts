import Stripe from "stripe";
import type { World } from "./world.ts";

const idOf = (reference: string | { id: string } | null | undefined) =>
  typeof reference === "string" ? reference : reference?.id;

/** Copies Stripe's own records into tables of the seed's database, in the schema `stripe`, for the judge to join. */
export async function gatherEvidence({ stripe, sql, outside }: World): Promise<void> {
  const records = stripe.records();
  const madeFor = (row: string, objects: { id: string; metadata?: Stripe.Metadata | null }[]) =>
    objects.flatMap(({ id, metadata }) =>
      metadata?.[`moneyspine_${row}`] ? { id, row_id: metadata[`moneyspine_${row}`] } : [],
    );
  const destinations = new Map(records.transfer.map(({ id, destination }) => [id, idOf(destination)]));
  const payers = new Map(records.application_fee.map(({ id, account }) => [id, idOf(account)]));
  const orderIds = new Map(records.payment_intent.map(({ id, metadata }) => [id, metadata.moneyspine_order]));

  // What left our balance for a fee refund, or the fee's own amount if it was converted and went back whole.
  const taken = new Map(
    records.balance_transaction.map(({ id, amount, currency, source }) => {
      const fee = records.application_fee.find((each) => each.id === source && each.currency !== currency);
      return [id, fee?.refunded && fee.refunds.data.length === 1 ? fee.amount : -amount];
    }),
  );
  // A debit that bounced before the core heard of it as paid never was a payment. Either way the buyer has it all back.
  const booked = new Set((await sql("SELECT provider_charge_id AS id FROM payments")).map(({ id }) => id));
  const bookedBounces = new Set(
    records.charge.flatMap(({ id, failure_balance_transaction: bounce }) => (bounce && booked.has(id) ? id : [])),
  );
  // An operator classifies the charge of a lost order, unless the renewal that it paid for has taken it over.
  const isOfLostOrder = ({ payment_intent: payment }: Stripe.Charge) =>
    outside.lostOrders.includes(String(orderIds.get(String(idOf(payment)))));
  const tables: Record<string, [columns: string, rows: object[]]> = {
    charges: [
      "id text, order_id text, currency text, amount bigint, returned bigint, has_lost boolean",
      records.charge
        .filter(
          ({ id, status }) => (status === "succeeded" || bookedBounces.has(id)) && !outside.foreignCharges.includes(id),
        )
        .filter((charge) => booked.has(charge.id) || !isOfLostOrder(charge))
        .map((charge) => {
          const { id, amount, currency, payment_intent: payment } = charge;
          const lost = records.dispute.filter(({ charge: of, status }) => of === id && status === "lost");
          const refunded = records.refund.filter(({ charge: of, status }) => of === id && status === "succeeded");
          const bounced = bookedBounces.has(id) ? [{ amount }] : [];
          const returned = [...lost, ...bounced, ...refunded].reduce((total, part) => total + part.amount, 0);
          return {
            id,
            order_id: isOfLostOrder(charge) ? null : orderIds.get(String(idOf(payment))),
            currency: currency.toUpperCase(),
            amount,
            returned,
            has_lost: lost.length + bounced.length > 0,
          };
        }),
    ],
    balance_transactions: [
      "id text, net bigint, is_foreign boolean",
      records.balance_transaction.map(({ id, net, source }) => ({
        id,
        net,
        is_foreign: outside.foreignCharges.includes(String(idOf(source))),
      })),
    ],
    made: [
      "id text, row_id text",
      [
        ...madeFor("refund", records.refund),
        ...madeFor("transfer", [...records.transfer, ...records.transfer_reversal]),
        ...madeFor("seller", records.account),
        ...madeFor("withdrawal", records.customer_balance_transaction),
        ...madeFor("intent", records.payment_intent),
      ],
    ],
    to_sellers: [
      "id text, account text, amount bigint",
      [
        ...records.transfer.map(({ id, amount }) => ({ id, account: destinations.get(id), amount })),
        ...records.transfer_reversal.map(({ id, amount, transfer }) => ({
          id,
          account: destinations.get(String(idOf(transfer))),
          amount: -amount,
        })),
        ...records.application_fee.map(({ id, amount }) => ({ id, account: payers.get(id), amount: -amount })),
        ...records.fee_refund.map(({ id, balance_transaction: transaction, fee }) => ({
          id,
          account: payers.get(String(idOf(fee))),
          amount: taken.get(String(idOf(transaction))),
        })),
      ],
    ],
    subscriptions: [
      "id text, price text",
      records.subscription
        .filter(({ status }) => status === "canceled")
        .map(({ id, items }) => ({ id, price: items.data[0]?.price.id })),
    ],
    paid_invoices: [
      "id text, total bigint",
      records.invoice
        .filter(({ status, parent }) => status === "paid" && parent)
        .map(({ id, total }) => ({ id, total })),
    ],
    keys: ["route text, sent bigint", [...outside.keysByRoute].map(([route, sent]) => ({ route, sent }))],
  };
  await sql("CREATE SCHEMA stripe");
  for (const [name, [columns, rows]] of Object.entries(tables)) {
    await sql(`CREATE TABLE stripe.${name} AS SELECT * FROM jsonb_to_recordset($1) AS evidence (${columns})`, [
      JSON.stringify(rows),
    ]);
  }
}
