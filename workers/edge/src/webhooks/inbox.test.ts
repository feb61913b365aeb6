import { once } from "node:events";
import { connect, createServer, type AddressInfo } from "node:net";
import { startOwnEdge } from "@harness/edge.ts";
import { test } from "@harness/hosts.ts";
import { test as onWorker, times } from "@harness/shop.ts";
import { madeUpEvent, postWebhook } from "@harness/webhooks.ts";
import { expect, onTestFinished } from "vitest";
import { createWebSocketStream, WebSocketServer } from "ws";

/** Joins a stream to PostgreSQL. Either end closing closes the other. */
function joinToDatabase(client: NodeJS.ReadWriteStream & { destroy(): void }, databaseUrl: string): void {
  const server = connect(Number(new URL(databaseUrl).port), "127.0.0.1");
  client.on("error", () => server.destroy());
  server.on("error", () => client.destroy());
  client.pipe(server).pipe(client);
}

onWorker("the Neon driver records events and finds duplicates", async ({ shop, stripe }) => {
  const proxy = new WebSocketServer({ host: "127.0.0.1", port: 0 });
  proxy.on("connection", (socket) => joinToDatabase(createWebSocketStream(socket), shop.database.url));
  await once(proxy, "listening");
  onTestFinished(() => proxy.close());
  const edge = await startOwnEdge(shop.edge, {
    databaseUrl: undefined,
    variables: {
      NEON_DATABASE_URL: shop.database.url,
      NEON_WS_PROXY: `127.0.0.1:${(proxy.address() as AddressInfo).port}`,
    },
  });
  const { order, session } = await shop.checkOut();
  const body = Buffer.from(
    JSON.stringify(madeUpEvent("checkout.session.completed", await stripe.pay(session), { note: "é" })),
  );

  expect((await postWebhook(edge, body)).body).toEqual({ duplicate: false, outcome: "applied" });
  const again = await Promise.all(times(5, () => postWebhook(edge, body)));

  expect(again).toEqual(times(5, () => ({ status: 200, body: { duplicate: true } })));
  expect(await shop.state(order)).toBe("paid");
  expect(await shop.database.sql("SELECT body, deliveries FROM stripe_events")).toEqual([{ body, deliveries: 6 }]);
});

test("the Worker sends no SELECT, so Hyperdrive's cache has nothing to answer", async ({ shop }) => {
  let sent = "";
  const tap = createServer((client) => {
    client.on("data", (bytes) => (sent += bytes.toString("latin1")));
    joinToDatabase(client, shop.database.url);
  });
  await once(tap.listen(0, "127.0.0.1"), "listening");
  onTestFinished(() => void tap.close());
  const tapped = Object.assign(new URL(shop.database.url), { port: (tap.address() as AddressInfo).port });
  const edge = await startOwnEdge(shop.edge, { databaseUrl: tapped.href });
  const event = madeUpEvent("customer.updated", {});

  expect((await postWebhook(edge, event)).body).toMatchObject({ duplicate: false });
  expect((await postWebhook(edge, event)).body).toEqual({ duplicate: true });

  expect(sent.match(/INSERT INTO stripe_events/g)).toHaveLength(2);
  expect(sent).not.toMatch(/SELECT/i);
});
