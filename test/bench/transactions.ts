import * as api from "@moneyspine/contract/api";
import { sealLedger } from "@moneyspine/core";
import { paymentAttempts } from "@moneyspine/db";
import { accounts } from "../../core/src/ledger/accounts/chart.ts";
import { credit, debit } from "../../core/src/ledger/posting/legs.ts";
import { postAll } from "../../core/src/ledger/posting/post.ts";
import { lockOrder } from "../../core/src/orders/order.ts";
import { placeOrder } from "../../core/src/orders/place.ts";
import { recordSnapshot, type Observation } from "../../core/src/payments/attempts/record.ts";
import { ensureCustomer } from "../../core/src/platform/customers/customer.ts";
import type { Figure } from "./figure.ts";
import { assertDone, inParallel, time, upTo, type Timing } from "./measure.ts";
import { publishSeats, saleTo, seatFor, type Rig } from "./rig.ts";

const eur = (amountMinor: bigint) => ({ amountMinor, currency: "EUR" });

/** Posts four-leg sales, this many to a statement and a commit. */
const posting = (perCommit: number, saleCount: number, target: number): Figure => ({
  baseline: "insert",
  target,
  async open({ core, call, count, sql }) {
    const seller = await call(api.getSeller, { params: { external_id: "seller" } });
    const legs = [
      debit(accounts.stripeClearing, eur(11_900n)),
      credit(accounts.sellerPayable(seller.id), eur(9000n)),
      credit(accounts.commission, eur(1000n)),
      credit(accounts.taxPayable, eur(1900n)),
    ];
    const postSales = () =>
      core.transact((tx) => {
        const references = upTo(perCommit).map(() => ({ type: "order", id: tx.newId("ord") }) as const);
        return postAll(
          tx,
          references.map((reference) => ({
            type: "sale",
            reference,
            effectiveAt: tx.now,
            stripeObjectId: chargeFor(reference.id),
            legs,
          })),
        );
      });
    return {
      async round() {
        const before = await count("ledger_entries");
        const timing = await time(upTo(saleCount / perCommit), postSales);
        assertDone("entries", (await count("ledger_entries")) - before, 4 * saleCount);
        await sealLedger(core);
        return { ...timing, perSecond: timing.perSecond * perCommit };
      },
      async more() {
        await sql("VACUUM ledger_queue");
        const [stored] = await sql(
          "SELECT sum(pg_total_relation_size(oid)) AS bytes FROM pg_class WHERE relkind = 'r' AND relname LIKE 'ledger%'",
        );
        return { bytes_stored: Math.round(Number(stored?.bytes) / (await count("ledger_transactions"))) };
      },
    };
  },
});

export const ledgerPost = posting(1, 5000, 0.3);
export const ledgerBatch = posting(250, 20_000, 0.5);

const chargeFor = (orderId: string) => orderId.replace("ord_", "ch_");

/** Places an order as `POST /v1/orders` does, for a customer who may be new. */
function place(
  { core }: Rig,
  { customer: externalId = "", ...selection }: ReturnType<typeof api.createOrder.body.parse>,
) {
  return core.transact(async (tx) => {
    const customer = await ensureCustomer(tx, externalId);
    return placeOrder(core, tx, { customer, key: `service:${tx.newId("once")}`, selection });
  });
}

/** An order with an open page, and what Stripe would say of it once it is paid. */
async function awaitPayment(rig: Rig, sale: object): Promise<Observation & { orderId: string }> {
  const { db, newId, clock } = rig.core;
  const { id: orderId, ...order } = await place(rig, api.createOrder.body.parse({ ...sale, use_wallet: false }));
  const [attemptId, reference] = [newId("int"), orderId.replace("ord_", "cs_test_")];
  await db.insert(paymentAttempts).values({
    id: attemptId,
    orderId,
    provider: "stripe",
    idempotencyKey: attemptId,
    request: {},
    state: "open",
    providerReference: reference,
    createdAt: clock.now(),
  });
  const charge = {
    chargeId: chargeFor(orderId),
    amount: { amountMinor: order.externalMinor, currency: order.currency },
    paidAt: clock.now(),
    receiptUrl: `https://pay.example.com/receipts/${orderId}`,
    invoiceId: null,
    consentAccepted: false,
  };
  const paymentId = orderId.replace("ord_", "pi_");
  const snapshot = { status: "succeeded", url: null, paymentId, buyerEmail: "buyer@example.com", charge } as const;
  return { orderId, attemptId, reference, snapshot, eventId: orderId.replace("ord_", "evt_") };
}

export type SaleOf = (index: number) => object;

export async function timeSettlement(
  rig: Rig,
  orderCount: number,
  saleOf: SaleOf = (index) => saleTo(`buyer-${index}`),
): Promise<Timing> {
  const { core, count } = rig;
  const awaited = await inParallel(upTo(orderCount), (index) => awaitPayment(rig, saleOf(index)));
  const before = await count("webhook_deliveries");
  const timing = await time(awaited, (observation) =>
    core.transact(async (tx) => recordSnapshot(core, tx, await lockOrder(tx, observation.orderId), observation)),
  );
  assertDone("fulfilment jobs", (await count("webhook_deliveries")) - before, orderCount);
  return timing;
}

export const settlement: Figure = {
  baseline: "tpcb",
  target: 0.2,
  open: async (rig) => ({ round: () => timeSettlement(rig, 1000) }),
};

export const seatHold: Figure = {
  baseline: "tpcb",
  target: 0.25,
  async open(rig) {
    await publishSeats(rig);
    let held = 0;
    return {
      async round() {
        const requests = upTo(1000).map((index) => api.createOrder.body.parse(seatFor(`fan-${index}`)));
        const timing = await time(requests, (request) => place(rig, request));
        held += requests.length;
        assertDone("holds", Number((await rig.sql("SELECT held FROM ticket_types"))[0]?.held), held);
        return timing;
      },
    };
  },
};
