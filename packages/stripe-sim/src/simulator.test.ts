import { mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { expect, onTestFinished, test } from "vitest";
import { openReceiver, openSandbox, secretKey } from "./sandbox.fixture.ts";
import type { State } from "./world/state.ts";

function newStateFile(): string {
  const directory = mkdtempSync(join(tmpdir(), "stripe-sim-"));
  onTestFinished(() => rmSync(directory, { recursive: true }));
  return join(directory, "stripe.json");
}

test("a seed fixes ids and shuffles, and without one they differ", async () => {
  const run = async (seed?: number) => {
    const { simulator, checkout } = await openSandbox({ seed });
    simulator.setEndpoint((await openReceiver()).endpoint);
    await simulator.pay((await checkout()).id);
    return simulator.deliver({ order: "shuffle" });
  };
  expect(await run(1)).toEqual(await run(1));
  expect(await run()).not.toEqual(await run());
});

test("a live key makes live objects", async () => {
  const { checkout } = await openSandbox({ secretKey: "sk_live_example" });
  expect(await checkout()).toMatchObject({ livemode: true, id: expect.stringMatching(/^cs_live_/) });
});

test("a restart keeps objects, pending events, keys, the clock and the id counters", async () => {
  const options = { stateFile: newStateFile(), seed: 1 };
  const before = await openSandbox(options);
  const { id } = await before.simulator.pay((await before.checkout({}, "key")).id);
  await before.simulator.advance(100);
  await before.simulator.close();

  const { simulator, stripe, checkout } = await openSandbox(options);
  expect([simulator.accountId, simulator.now()]).toEqual([before.simulator.accountId, before.simulator.now()]);
  expect((await stripe.checkout.sessions.retrieve(id)).payment_status).toBe("paid");
  expect((await checkout({}, "key")).id).toBe(id);
  expect((await checkout()).id).not.toBe(id);
  simulator.setEndpoint((await openReceiver()).endpoint);
  expect(await simulator.deliver()).toHaveLength(5);
});

test("the state is saved while running", async () => {
  const stateFile = newStateFile();
  const { id } = await (await openSandbox({ stateFile })).checkout();
  await expect.poll(() => readFileSync(stateFile, "utf8")).toContain(id);
});

test("a state file that lacks newer tables loads, with its balance", async () => {
  const stateFile = newStateFile();
  const before = await openSandbox({ stateFile });
  const charge = await before.sell();
  await before.simulator.close();
  const { accountId, agenda, objects } = JSON.parse(readFileSync(stateFile, "utf8")) as State;
  const older = { charge: objects.charge, balance_transaction: objects.balance_transaction };
  writeFileSync(stateFile, JSON.stringify({ accountId, agenda, objects: older }));

  const { stripe } = await openSandbox({ stateFile });
  await stripe.refunds.create({ charge, amount: 500 });
  expect(await stripe.balance.retrieve()).toMatchObject({ available: [{ amount: -500 }], pending: [{ amount: 1945 }] });
});

test("a file that holds something else is refused and left alone", async () => {
  const stateFile = newStateFile();
  writeFileSync(stateFile, "{}");
  await expect(openSandbox({ stateFile })).rejects.toThrow("not a state file");
  expect(readFileSync(stateFile, "utf8")).toBe("{}");
});

test("the controls work over HTTP for whoever has the key", async () => {
  const { simulator, checkout } = await openSandbox();
  const control = (name: string, body: object, key = secretKey) =>
    fetch(`${simulator.url}/_sim/${name}`, {
      method: "POST",
      headers: { Authorization: `Bearer ${key}` },
      body: JSON.stringify(body),
    });
  const { id: sessionId } = await checkout();
  expect((await control("pay", { sessionId }, "sk_test_other")).status).toBe(401);
  expect((await control("advance", { seconds: -1 })).status).toBe(400);
  expect((await control("pay", { sessionId: "cs_none" })).status).toBe(404);
  expect(await (await control("pay", { sessionId })).json()).toMatchObject({ payment_status: "paid" });
  const chargeId = await (await control("chargeOf", { sessionId })).json();
  expect((await control("openDispute", { chargeId, amount: 0 })).status).toBe(400);
  expect(await (await control("openDispute", { chargeId, amount: 300 })).json()).toMatchObject({ amount: 300 });
  expect(await (await control("advance", { seconds: 60 })).json()).toEqual({ now: "2027-01-01T00:01:00.000Z" });
});
