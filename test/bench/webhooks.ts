import { spawn } from "node:child_process";
import { createHmac, randomBytes } from "node:crypto";
import { once } from "node:events";
import { Agent, createServer, request, type IncomingMessage } from "node:http";
import type { AddressInfo } from "node:net";
import { join } from "node:path";
import { text } from "node:stream/consumers";
import { rootDirectory } from "@moneyspine/cli/paths";
import { bundleWorker } from "@moneyspine/cli/stack/bundle";
import { startEdge } from "@moneyspine/cli/stack/edge";
import * as api from "@moneyspine/contract/api";
import { eventOf3kB } from "./baselines.ts";
import type { Figure } from "./figure.ts";
import { assertDone, inParallel, time, upTo } from "./measure.ts";
import { startPooler } from "./pooler.ts";
import { saleTo, shopUrl, type Rig } from "./rig.ts";

const secret = "whsec_bench";

/** The Worker's real bundle in workerd, with pgbouncer behind it, and the way to send it an event as Stripe does. */
async function startWorker(rig: Rig, coreUrl: string) {
  await bundleWorker();
  const pooler = await startPooler(rig);
  const variables = { CORE_URL: coreUrl, CORE_API_KEY: await rig.newKey("edge"), STRIPE_WEBHOOK_SECRETS: secret };
  const edge = await startEdge({ port: 0, direct: true, databaseUrl: pooler.url, variables, onLog: () => {} });
  const agent = new Agent({ keepAlive: true });
  return {
    send: async (body: string): Promise<void> => {
      const now = Math.floor(Date.now() / 1000);
      const signature = `t=${now},v1=${createHmac("sha256", secret).update(`${now}.${body}`).digest("hex")}`;
      const headers = { "content-type": "application/json", "stripe-signature": signature };
      const sent = request(`${edge.url}/webhooks/stripe`, { method: "POST", agent, headers }).end(body);
      const [response] = (await once(sent, "response")) as [IncomingMessage];
      const answer = await text(response);
      if (response.statusCode !== 200) throw new Error(`The Worker answered ${answer}`);
    },
    async close(): Promise<void> {
      agent.destroy();
      await edge.close();
      await pooler.close();
    },
  };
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
      async round() {
        const events = upTo(1000).map(() => eventOf3kB(randomBytes(12).toString("hex")));
        const before = await rig.count("stripe_events");
        const timing = await time(events, worker.send);
        assertDone("rows", (await rig.count("stripe_events")) - before, events.length);
        return timing;
      },
      close: () => worker.close().then(() => void core.close()),
    };
  },
};

/** `moneyspine serve`, without the jobs that would settle the orders first or send anything. */
async function serveCore({ sql, environment }: Rig) {
  const postponed = ["reconcile", "backfill_events", "deliver_webhooks"];
  await sql("INSERT INTO job_runs (name, next_run_at) SELECT unnest($1::text[]), 'infinity'", [postponed]);
  const core = spawn(process.execPath, [join(rootDirectory, "packages/cli/src/main.ts"), "serve"], {
    env: { ...environment, PORT: "0" },
    stdio: ["ignore", "pipe", "inherit"],
  });
  process.once("exit", () => core.kill());
  const [firstLine] = (await once(core.stdout, "data")) as [Buffer];
  core.stdout.resume();
  return {
    url: String(/"url":"([^"]+)"/.exec(firstLine.toString())?.[1]),
    async close() {
      if (core.kill()) await once(core, "exit");
    },
  };
}

export const webhookToLedger: Figure = {
  baseline: "tpcb",
  target: 0.06,
  async open(rig) {
    const { call, stripe, count } = rig;
    const core = await serveCore(rig);
    const worker = await startWorker(rig, core.url);
    stripe.setEndpoint({ url: `${stripe.url}/unused`, secret });
    async function buy(customer: string): Promise<void> {
      const { id } = await call(api.createOrder, { body: saleTo(customer) });
      const { payment_url: url } = await call(api.payOrder, { params: { id }, body: { success_url: shopUrl } });
      await stripe.pay(String(url?.match(/cs_\w+/)));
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
