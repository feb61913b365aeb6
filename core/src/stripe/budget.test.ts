import { outcomesOf, returnUrls, test, times } from "@harness/shop.ts";
import { expect } from "vitest";
import type { Priority } from "../platform/priority.ts";
import { createBudget, endpointOf, type RateLimits } from "./budget.ts";

/** A budget on a clock that moves only by sleeping. `take` says how long a call waited, or that it was refused. */
function budgetOf(limits: RateLimits) {
  let now = 0;
  const sleep = (milliseconds: number) => new Promise(setImmediate).then(() => void (now += milliseconds));
  const budget = createBudget(limits, { now: () => new Date(now), sleep });
  const take = (priority: Priority, endpoint = "one") =>
    budget.take(endpoint, priority).then((isAdmitted) => (isAdmitted ? now : `refused at ${now}`));
  return { ...budget, take };
}

test.for([
  ["/v1/checkout/sessions/cs_test_a1B2/expire", "/v1/checkout/sessions/:id/expire"],
  ["/v1/balance_transactions?starting_after=txn_1A", "/v1/balance_transactions"],
  ["/v1/application_fees/fee_1Ab/refunds", "/v1/application_fees/:id/refunds"],
] as const)("%s counts against %s", ([path, endpoint]) => {
  expect(endpointOf("GET", path)).toBe(`GET ${endpoint}`);
});

test("a request goes before webhooks, and those before background work, whichever came first", async () => {
  const { take } = budgetOf({ callsPerSecond: 100, endpointCallsPerSecond: 1 });
  const calls = (["background", "background", "webhook", "request"] as const).map((priority) => take(priority));

  expect(await Promise.all(calls)).toEqual([0, 3150, 2100, 1050]);
});

test("a full endpoint holds up no other, and background work leaves room for buyers", async () => {
  const { take } = budgetOf({ callsPerSecond: 10, endpointCallsPerSecond: 5 });
  const background = ["a", "b"].flatMap((endpoint) => times(6, () => take("background", endpoint)));
  const requests = times(4, () => take("request", "c"));

  expect(await Promise.all(requests)).toEqual([0, 0, 0, 1050]);
  expect((await Promise.all(background)).filter((waited) => waited === 0)).toHaveLength(7);
});

test("a call waits for a bounded time", async () => {
  const { take } = budgetOf({ callsPerSecond: 1, endpointCallsPerSecond: 1 });

  expect(await Promise.all(times(6, () => take("request")))).toEqual([0, 1050, 2100, 3150, 4200, "refused at 5000"]);
});

test("after a 429 only background work pauses", async () => {
  const { take, noteRefusal } = budgetOf({ callsPerSecond: 100, endpointCallsPerSecond: 25 });
  noteRefusal();

  expect(await Promise.all([take("background"), take("webhook"), take("request")])).toEqual([1050, 0, 0]);
});

test("past the limit a buyer gets 503 with Retry-After, and can pay on the next try", async ({ shop, stripe }) => {
  await shop.restart({ STRIPE_ENDPOINT_CALLS_PER_SECOND: "1" });
  const orders = await Promise.all(times(30, (index) => shop.order({ customer: `buyer-${index}` })));
  const headers = { authorization: `Bearer ${shop.apiKey}`, "content-type": "application/json" };

  const responses = await Promise.all(
    orders.map(({ id }) =>
      fetch(`${shop.edge.coreUrl}/v1/orders/${id}/pay`, { method: "POST", headers, body: JSON.stringify(returnUrls) }),
    ),
  );

  const answers = responses.map((response) => `${response.status} ${response.headers.get("retry-after")}`);
  expect(new Set(answers)).toEqual(new Set(["200 null", "503 5"]));
  expect(stripe.records()["checkout.session"]).toHaveLength(responses.filter(({ ok }) => ok).length);
  expect(await outcomesOf([shop.pay(orders[answers.indexOf("503 5")] ?? expect.unreachable())])).toEqual({ done: 1 });
  expect(await shop.database.count("payments")).toBe(1);
});
