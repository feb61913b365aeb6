import { test } from "@harness/hosts.ts";
import { test as onWorker } from "@harness/shop.ts";
import { madeUpEvent, postWebhook, stripeSignature } from "@harness/webhooks.ts";
import { maxWebhookBodyBytes } from "@moneyspine/contract";
import * as fc from "fast-check";
import { expect } from "vitest";
import { awkwardText, draw, nested, scale, shown } from "./cases.ts";
import { watchTables } from "./changes.ts";
import { mutated } from "./mutation.ts";
import { seedShop } from "./seed.ts";

test("no damaged signature, and no damaged body under a true one, gets in", async ({ shop }) => {
  const body = JSON.stringify(madeUpEvent("charge.succeeded", { object: "charge", id: "ch_1" }));
  const signature = stripeSignature(body);
  const damaged = (text: string) =>
    fc
      .tuple(fc.nat(text.length - 1), fc.string({ maxLength: 3 }))
      .map(([at, put]) => text.slice(0, at) + put + text.slice(at + 1))
      // A comma or a space at either end leaves the signature whole.
      .filter((changed) => !changed.includes(text) && !text.split(",").every((part) => changed.includes(part)));
  const delivery = fc.oneof(
    fc.tuple(fc.constant(body), damaged(signature)),
    fc.tuple(damaged(body), fc.constant(signature)),
    fc.tuple(fc.constant(body), fc.stringMatching(/^((t|v0|v1|)=(-?\d{0,20}|[0-9a-f]{63,65}),?){0,12}$/)),
  );
  const changes = await watchTables(shop.database);

  for (const [sent, header] of await draw(delivery, 150 * scale)) {
    const answer = await postWebhook(shop.edge, sent, { "stripe-signature": header });
    expect(answer, shown([sent, header])).toMatchObject({ status: 401, body: { code: "invalid_signature" } });
  }
  expect(await changes()).toEqual([]);
});

onWorker(
  "a signed mutation of a real event is refused whole or processed, and moves no money",
  async ({ shop, stripe }) => {
    await seedShop(shop);
    const events = [...new Map(stripe.events().map((event) => [event.type, event])).values()];
    const objectIds = events.map(({ data }) => String(Reflect.get(data.object, "id")));
    const body = fc.tuple(fc.constantFrom(...events), fc.uuid()).chain(([real, uuid]) => {
      const event = { ...real, id: `evt_${uuid.replaceAll("-", "")}` };
      const { id, type, livemode, data } = event;
      const related = { id: Reflect.get(data.object, "id") as unknown, type: data.object.object };
      const aboutId = fc.oneof(fc.constantFrom(...objectIds), awkwardText, fc.constantFrom("..", "a/b", "cs_[]"));
      return fc.oneof(
        mutated(event, 1),
        mutated(event, 3),
        mutated({ id, object: "v2.core.event", type: `v1.${type}`, livemode, related_object: related }),
        fc.constantFrom(...events).map((other) => JSON.stringify({ ...event, type: other.type })),
        aboutId.map((other) => JSON.stringify({ ...event, data: { object: { ...data.object, id: other } } })),
      );
    });
    const balances = await shop.balances();
    const changes = await watchTables(shop.database);
    const statuses = new Set<number>();

    for (const sent of await draw(body, 100 * scale)) {
      const { status } = await postWebhook(shop.edge, sent);
      const changed = await changes();
      statuses.add(status);
      if (status !== 200) expect.soft({ status, changed }, shown(sent)).toEqual({ status: 400, changed: [] });
    }

    expect(
      await shop.database.sql("SELECT type, object_id, last_error FROM stripe_events WHERE processed_at IS NULL"),
    ).toEqual([]);
    expect(statuses).toEqual(new Set([200, 400]));
    expect(await shop.balances()).toEqual(balances);
    expect(await shop.findings()).toEqual([]);
  },
);

test("the size limit holds to the byte, also with no length given, and depth alone does no harm", async ({ shop }) => {
  const event = () => JSON.stringify(madeUpEvent("charge.succeeded", { object: "charge", id: "ch_1", deep: "here" }));
  const tooLarge = event().padEnd(maxWebhookBodyBytes + 1);
  const streamed = await fetch(`${shop.edge.url}/webhooks/stripe`, {
    method: "POST",
    headers: { "stripe-signature": stripeSignature(tooLarge) },
    body: new Blob([tooLarge]).stream(),
    duplex: "half",
  });

  expect(await streamed.json()).toMatchObject({ status: 413, code: "body_too_large" });
  expect((await postWebhook(shop.edge, tooLarge)).body).toMatchObject({ status: 413, code: "body_too_large" });
  expect((await postWebhook(shop.edge, nested(500_000))).body).toMatchObject({ status: 400, code: "invalid_event" });
  expect(await shop.database.count("stripe_events")).toBe(0);
  for (const body of [event().padEnd(maxWebhookBodyBytes), event().replace('"here"', nested(500_000))]) {
    expect(await postWebhook(shop.edge, body)).toMatchObject({ status: 200, body: { outcome: "foreign" } });
  }
});
