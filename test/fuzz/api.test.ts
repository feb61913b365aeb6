import { startReceiver } from "@harness/servers.ts";
import { test } from "@harness/shop.ts";
import { maxApiBodyBytes } from "@moneyspine/contract";
import * as api from "@moneyspine/contract/api";
import { expect } from "vitest";
import { draw, nested, scale, shown } from "./cases.ts";
import { watchTables } from "./changes.ts";
import { examples } from "./examples.ts";
import { readApi, requestFor } from "./requests.ts";
import { seedShop } from "./seed.ts";

const rounds = 3 * scale;

/** What a refusal may leave besides its stored answer. */
const keptAfter: Record<string, string[]> = {
  // A wrong code is counted, against a customer who may be new.
  code_refused: ["code_guesses", "customers"],
  // The customer's open pages are read from Stripe before the limit is judged.
  too_many_subscriptions: ["billing_sessions"],
};

const idsIn = (json: string) => json.match(/(?<=")([a-z]{2,4}_\w*\d\w*|RF\d{14}|[A-Z\d-]{10,40})(?=")/g) ?? [];

// No job runs here, so nothing is ever sent to an endpoint that the fuzzer registers.
test("no request made from the OpenAPI document fails the core, and none that is refused leaves a trace", async ({
  shop,
}) => {
  const known = new Set(idsIn(JSON.stringify(await seedShop(shop))));
  const { operations, schemas, send } = await readApi(shop);
  const { url: receiverUrl } = await startReceiver();
  const learn = (json: string) =>
    idsIn(json)
      .slice(0, 100)
      .forEach((id) => known.add(id));
  for (const list of operations.filter(({ method, path }) => method === "GET" && !path.includes("{"))) {
    learn((await send(list, { target: list.path })).text);
  }
  const changes = await watchTables(shop.database);
  const faults: string[] = [];
  const accepted = new Set<string>();
  let stream = 0;

  for (let round = 0; round < rounds; round++) {
    const sources = { schemas, known: [...known], receiverUrl, wild: round % 3 === 2 };
    for (const operation of operations) {
      for (const request of await draw(
        requestFor(operation, sources),
        operation.operationId in examples ? 3 : 1,
        stream++,
      )) {
        const { status, code, text } = await send(operation, request);
        if (operation.operationId === "setMaintenance" && status < 400) {
          await shop.call(api.setMaintenance, { body: { on: false, reason: "Fuzzing goes on" } });
        }
        // Some refusals come after a fresh reading of Stripe. With its events delivered, that finds nothing new to book.
        const deliveries = status < 400 ? await shop.stripe.deliver() : [];
        for (const { type } of deliveries.filter((delivery) => delivery.status !== 200)) {
          faults.push(`${type} was not applied after ${shown(request)}`);
        }
        const changed = (await changes()).filter(
          (table) => table !== "idempotency_keys" && !keptAfter[String(code)]?.includes(table),
        );
        if (status < 400) {
          accepted.add(operation.operationId);
          learn(text);
        } else if (status >= 500 || changed.length > 0) {
          const cause = status >= 500 ? shop.logs.findLast((line) => line.includes('"error"')) : changed.join();
          faults.push(`${operation.operationId} ${code} ${cause} ${shown(request)}`);
        }
      }
    }
  }

  expect(faults).toEqual([]);
  // A fuzzer that is always turned away at the door would prove nothing.
  expect(accepted.size).toBeGreaterThan(operations.length / 2);
  expect((await shop.call(api.checkBooks)).checks.flatMap((check) => check.faults)).toEqual([]);
});

test("a body that is too large, or that is all depth, is refused", async ({ shop }) => {
  const { operations, send } = await readApi(shop);
  const changes = await watchTables(shop.database);

  for (const operation of operations.filter(({ method }) => method !== "GET")) {
    const target = operation.path.replaceAll(/\{\w+\}/g, "x");
    const large = await send(operation, { target, body: "{}".padEnd(maxApiBodyBytes + 1) });
    expect(large, target).toMatchObject({ status: 413, code: "body_too_large" });
  }
  for (const operation of operations.filter(({ method, path }) => method !== "GET" && !path.includes("{"))) {
    const deep = await send(operation, { target: operation.path, body: nested(maxApiBodyBytes / 2) });
    expect(deep, operation.path).toMatchObject({ code: "invalid_request" });
  }
  expect(await changes()).toEqual([]);
});
