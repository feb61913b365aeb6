import { randomUUID } from "node:crypto";
import { setTimeout } from "node:timers/promises";
import { apiCaller } from "@moneyspine/cli/api-caller";
import * as api from "@moneyspine/contract/api";
import { endpointEventTypes, listen } from "@moneyspine/core";
import type { z } from "zod";
import { endpointOf } from "../../core/src/stripe/budget.ts";
import type { Figure } from "./figure.ts";
import { assertDone, time, upTo } from "./measure.ts";
import { publishSeats, saleTo, seatFor, shopUrl, type Rig } from "./rig.ts";
import { serveCore, startWorker } from "./servers.ts";

const stripeLimits = { callsPerSecond: 100, endpointCallsPerSecond: 25, latencyMilliseconds: 150 };

/** Enough that some always wait for their turn at Stripe. */
const buyers = 40;
const salesPerRound = 500;

/** Whole sales over HTTP, with every job running, against a Stripe that enforces its limits. Any error ends it. */
const sales = (target: number, orderOf: (customer: string) => z.input<typeof api.createOrder.body>): Figure => ({
  baseline: stripeLimits.endpointCallsPerSecond,
  target,
  async open(rig) {
    const { stripe, count } = rig;
    await publishSeats(rig);
    const announced = new Set<string | null>();
    const shop = await listen((request) => announced.add(request.headers.get("webhook-id")) && new Response(), {
      host: "127.0.0.1",
      port: 0,
    });
    await rig.sql("UPDATE webhook_endpoints SET url = $1", [shop.url]);
    const core = await serveCore(rig, { STRIPE_CALLS_PER_SECOND: "", STRIPE_ENDPOINT_CALLS_PER_SECOND: "" });
    const worker = await startWorker(rig, core.url);
    const call = apiCaller(core.url, rig.apiKey);
    const subscribed = endpointEventTypes(rig.core).account;
    stripe.throttle(stripeLimits);

    /** Stripe sends the events of one change all at once. */
    async function deliverEventsOf(change: Promise<unknown>): Promise<void> {
      const events = stripe.pending().filter(({ type }) => subscribed.includes(type));
      stripe.drop();
      await Promise.all([change, ...events.map((event) => worker.send(JSON.stringify(event, null, 2)))]);
    }

    async function buy(): Promise<void> {
      const { id } = await call(api.createOrder, { body: orderOf(randomUUID()), idempotencyKey: randomUUID() });
      const paying = { params: { id }, body: { success_url: shopUrl }, idempotencyKey: randomUUID() };
      const session = String((await call(api.payOrder, paying)).payment_url?.match(/cs_\w+/));
      // The fee comes after the payment, as it does by default at Stripe.
      await deliverEventsOf(stripe.pay(session, { deferCapture: true }));
      await deliverEventsOf(stripe.finishCapture(session));
    }

    const start = { calls: stripe.requests().length, writes: await writeTransactions(rig) };
    let sold = 0;
    return {
      async round() {
        const startedAt = performance.now();
        const timing = await time(upTo(salesPerRound), buy, buyers);
        sold += salesPerRound;
        for (let waits = 0; announced.size < sold && waits < 3000; waits++) await setTimeout(10);
        const perSecond = (salesPerRound * 1000) / (performance.now() - startedAt);
        assertDone("deliveries of order.paid", announced.size, sold);
        assertDone("fees", await count("balance_transactions WHERE fee_minor > 0"), sold);
        return { ...timing, perSecond };
      },
      async more() {
        const calls = stripe.requests().slice(start.calls);
        const byEndpoint = Map.groupBy(calls, ({ method, path }) => endpointOf(method, path));
        return {
          calls_per_sale: calls.length / sold,
          calls_to_one_endpoint_per_sale: Math.max(...[...byEndpoint.values()].map(({ length }) => length)) / sold,
          calls_turned_away_per_sale: calls.filter(({ status }) => status === 429).length / sold,
          write_transactions_per_sale: ((await writeTransactions(rig)) - start.writes) / sold,
        };
      },
      async close() {
        await worker.close();
        await core.close();
        await shop.close();
      },
    };
  },
});

/** PostgreSQL gives a number to each transaction that writes or locks a row. */
const writeTransactions = async ({ sql }: Rig) =>
  Number((await sql("SELECT pg_snapshot_xmax(pg_current_snapshot()) AS next"))[0]?.next);

export const saleAtStripeLimits = sales(0.8, saleTo);
export const ticketAtStripeLimits = sales(0.6, seatFor);
