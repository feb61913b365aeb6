import { randomBytes } from "node:crypto";
import { readFile } from "node:fs/promises";
import { join } from "node:path";
import { scratchDirectory } from "@harness/command.ts";
import { freePorts } from "@harness/ports.ts";
import { openShopOn } from "@harness/shop.ts";
import { createMigratedTemplate } from "@harness/sql.ts";
import { startPostgres } from "@moneyspine/cli/stack/postgres";
import { expect, inject, onTestFinished, test } from "vitest";
import { startCores } from "./rig/cores.ts";
import { startLink } from "./rig/link.ts";
import { strikeMidWork } from "./rig/mid-work.ts";
import { expectRecovery } from "./rig/recovery.ts";
import { startTrade } from "./rig/trade.ts";

async function startOwnCluster() {
  const directory = await scratchDirectory();
  const password = randomBytes(16).toString("hex");
  const options = { directory, password, port: await freePorts(), settings: { fsync: "on" } };
  let server = await startPostgres(options);
  onTestFinished(() => server.close());
  await createMigratedTemplate(server.url);
  return {
    url: server.url,
    log: () => readFile(join(directory, "postgres.log"), "utf8"),
    restart: async () => void (server = await startPostgres(options)),

    /** An immediate stop: no checkpoint, and whatever was only in memory is gone. */
    async crash() {
      process.kill(Number.parseInt(await readFile(join(directory, "cluster/postmaster.pid"), "utf8")), "SIGQUIT");
      await server.close();
    },
  };
}

test("PostgreSQL crashes under load, and the same cores carry on once it is back", async () => {
  const cluster = await startOwnCluster();
  const shop = await openShopOn(cluster.url);
  const cores = await startCores(shop, 2);
  const trade = await startTrade(shop);

  trade.admitNewcomers();
  await strikeMidWork(shop, trade, () => cluster.crash());
  await trade.redeliver();
  await cluster.restart();

  await expectRecovery(shop, cores, trade);
  expect(await cluster.log()).toContain("automatic recovery in progress");
  expect(trade.refusedDeliveries()).toBeGreaterThan(0);
});

test("connections to PostgreSQL and Stripe are cut, all at once and then just as writes have taken effect", async () => {
  const toDatabase = await startLink(inject("clusterUrl"));
  const shop = await openShopOn(toDatabase.url);
  const toStripe = await startLink(shop.stripe.url);
  const cores = await startCores(shop, 1, { STRIPE_API_URL: toStripe.url });
  const trade = await startTrade(shop);
  const cuts = { commit: 20, event: 4, stripe: 4 };
  let writes = 0;
  const cutSome = (kind: keyof typeof cuts) => {
    if (cuts[kind] === 0 || (kind === "commit" && ++writes % 3 > 0)) return "answered";
    cuts[kind]--;
    return "cut";
  };

  await strikeMidWork(shop, trade, () => {
    for (const link of [toDatabase, toStripe]) link.cutAll();
    toStripe.decide((sent) => (sent.startsWith("POST") ? cutSome("stripe") : "answered"));
    toDatabase.decide((sent) => {
      if (sent.includes("COMMIT\0")) return cutSome("commit");
      return sent.includes("INSERT INTO stripe_events") ? cutSome("event") : "answered";
    });
  });
  trade.admitNewcomers();

  await expectRecovery(shop, cores, trade);
  expect(cuts).toEqual({ commit: 0, event: 0, stripe: 0 });
});
