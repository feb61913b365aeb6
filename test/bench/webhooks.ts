import { randomBytes } from "node:crypto";
import { once } from "node:events";
import { createServer } from "node:http";
import type { AddressInfo } from "node:net";
import { join } from "node:path";
import * as api from "@moneyspine/contract/api";
import { eventOf3kB } from "./baselines.ts";
import type { Figure } from "./figure.ts";
import { assertDone, inParallel, median, rounds, time, upTo } from "./measure.ts";
import { saleTo, shopUrl, type Rig } from "./rig.ts";
import { secret, senderTo, serveCore, startWorker } from "./servers.ts";

/** Events of 3 kB that the core has no handler for. */
async function timeInbox(rig: Rig, send: (body: string) => Promise<void>, eventCount: number) {
  const events = upTo(eventCount).map(() => eventOf3kB(randomBytes(12).toString("hex")));
  const before = await rig.count("stripe_events");
  const timing = await time(events, send);
  assertDone("rows", (await rig.count("stripe_events")) - before, events.length);
  return timing;
}

export const inbox: Figure = {
  baseline: "insert",
  target: 0.1,
  async open(rig) {
    // The Worker answers only once a core has, so one that does nothing stands in.
    const core = createServer((_, response) => response.end('{"duplicate":false,"outcome":"foreign"}'));
    await once(core.listen(0, "127.0.0.1"), "listening");
    const worker = await startWorker(rig, `http://127.0.0.1:${(core.address() as AddressInfo).port}`);
    return {
      round: () => timeInbox(rig, worker.send, 1000),
      close: () => worker.close().then(() => void core.close()),
    };
  },
};

export const inboxNode: Figure = {
  baseline: "insert",
  target: 0.15,
  async open(rig) {
    const publicPort = { EDGE_PORT: "0", STRIPE_WEBHOOK_SECRETS: secret };
    const alone = await serveCore(rig, publicPort, join(import.meta.dirname, "edge-alone.ts"));
    const sender = senderTo(alone.edgeUrl);
    return {
      round: () => timeInbox(rig, sender.send, 3000),
      async more() {
        // Or its job would take them up.
        await rig.sql("UPDATE stripe_events SET processed_at = received_at, outcome = 'foreign'");
        const whole = await serveCore(rig, publicPort);
        const { send, close } = senderTo(whole.edgeUrl);
        const rates = [];
        for (const _ of upTo(rounds + 2)) rates.push((await timeInbox(rig, send, 2000)).perSecond);
        await whole.close().then(close);
        assertDone("unprocessed events", await rig.count("stripe_events WHERE processed_at IS NULL"), 0);
        return { per_second_with_real_core: median(rates.slice(-rounds)) };
      },
      close: () => alone.close().then(sender.close),
    };
  },
};

export const webhookToLedger: Figure = {
  baseline: "tpcb",
  target: 0.06,
  async open(rig) {
    const { call, stripe, count } = rig;
    // These would settle the orders first, or send something.
    const postponed = ["reconcile", "backfill_events", "deliver_webhooks"];
    await rig.sql("INSERT INTO job_runs (name, next_run_at) SELECT unnest($1::text[]), 'infinity'", [postponed]);
    const core = await serveCore(rig);
    const worker = await startWorker(rig, core.url);
    stripe.setEndpoint({ url: `${stripe.url}/unused`, secret });
    async function buy(customer: string): Promise<void> {
      const { id } = await call(api.createOrder, { body: saleTo(customer) });
      const { payment_url: url } = await call(api.payOrder, { params: { id }, body: { success_url: shopUrl } });
      await stripe.pay(String(url?.match(/cs_\w+/)), { deferCapture: true });
    }
    return {
      async round() {
        await inParallel(upTo(300), (index) => buy(`buyer-${index}`));
        const events = stripe.pending().filter(({ type }) => type === "checkout.session.completed");
        stripe.drop();
        const before = await count("ledger_transactions");
        const timing = await time(
          events.map((event) => JSON.stringify(event, null, 2)),
          worker.send,
        );
        assertDone("sales", (await count("ledger_transactions")) - before, 300);
        return timing;
      },
      close: () => worker.close().then(() => core.close()),
    };
  },
};
