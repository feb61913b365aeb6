import { spawn } from "node:child_process";
import { createHmac } from "node:crypto";
import { once } from "node:events";
import { Agent, request, type IncomingMessage } from "node:http";
import { join } from "node:path";
import { text } from "node:stream/consumers";
import { rootDirectory } from "@moneyspine/cli/paths";
import { bundleWorker } from "@moneyspine/cli/stack/bundle";
import { startEdge } from "@moneyspine/cli/stack/edge";
import type { Environment } from "@moneyspine/core";
import { startPooler } from "../harness/pooler.ts";
import { inFlight } from "./measure.ts";
import type { Rig } from "./rig.ts";

export const secret = "whsec_bench";

/** Sends events as Stripe does. */
export function senderTo(edgeUrl: string) {
  // An idle connection is dropped before the server closes it, or a request could leave on one that is closing.
  const agent = new Agent({ keepAlive: true, timeout: 2000 });
  return {
    send: async (body: string): Promise<void> => {
      const now = Math.floor(Date.now() / 1000);
      const signature = `t=${now},v1=${createHmac("sha256", secret).update(`${now}.${body}`).digest("hex")}`;
      const headers = { "content-type": "application/json", "stripe-signature": signature };
      const sent = request(`${edgeUrl}/webhooks/stripe`, { method: "POST", agent, headers }).end(body);
      const [response] = (await once(sent, "response")) as [IncomingMessage];
      const answer = await text(response);
      if (response.statusCode !== 200) throw new Error(`The Worker answered ${answer}`);
    },
    close: () => agent.destroy(),
  };
}

/** The Worker's real bundle in workerd. PgBouncer stands in for Hyperdrive, whose local form does not pool. */
export async function startWorker(rig: Rig, coreUrl: string) {
  await bundleWorker();
  const pooler = await startPooler(rig.environment.DATABASE_URL, inFlight);
  const variables = { CORE_URL: coreUrl, CORE_API_KEY: await rig.newKey("edge"), STRIPE_WEBHOOK_SECRETS: secret };
  const edge = await startEdge({ port: 0, direct: true, databaseUrl: pooler.url, variables, onLog: () => {} });
  const sender = senderTo(edge.url);
  return {
    send: sender.send,
    async close(): Promise<void> {
      sender.close();
      await edge.close();
      await pooler.close();
    },
  };
}

/** `moneyspine serve`, as a process of its own. */
export async function serveCore(
  { environment }: Rig,
  settings: Environment = {},
  main = join(rootDirectory, "packages/cli/src/main.ts"),
) {
  const core = spawn(process.execPath, [main, "serve"], {
    env: { ...environment, PORT: "0", ...settings },
    stdio: ["ignore", "pipe", "inherit"],
  });
  process.once("exit", () => core.kill());
  const [firstLine] = (await once(core.stdout, "data")) as [Buffer];
  core.stdout.resume();
  const field = (name: string) => String(new RegExp(`"${name}":"([^"]+)"`).exec(firstLine.toString())?.[1]);
  return {
    url: field("url"),
    edgeUrl: field("edge_url"),
    async close() {
      if (core.kill()) await once(core, "exit");
    },
  };
}
