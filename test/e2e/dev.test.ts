import { runCommand, scratchDirectory, sourceCommand } from "@harness/command.ts";
import { startOtherStripe } from "@harness/servers.ts";
import { item, sessionOf } from "@harness/shop.ts";
import { startDev } from "@harness/stack.ts";
import { assertPortsFree, portsFrom } from "@moneyspine/cli/stack/plan";
import * as api from "@moneyspine/contract/api";
import { expect, test } from "vitest";

test("the tour runs once, SIGTERM stops everything, and both sides' data survive", async () => {
  const directory = await scratchDirectory();
  const first = await startDev(directory, {}, sourceCommand);
  const { id } = await first.call(api.createOrder, { body: { currency: "EUR", lines: [item(700)] } });
  const page = await first.call(api.payOrder, { params: { id }, body: { success_url: first.shopUrl } });
  const books = await first.call(api.getTrialBalance);

  expect(await runCommand(["dev", "--data", directory])).toMatchObject({
    exitCode: 2,
    stderr: expect.stringContaining("in use by process"),
  });
  const listed = await runCommand(["events", "list", "--data", directory]);
  expect(listed.stdout).toMatch(/checkout\.session\.completed +applied/);
  const stopped = await first.stop();
  expect(stopped.exitCode).toBe(0);
  expect(stopped.stdout).toContain("duplicate: true");
  await assertPortsFree(portsFrom(Number(new URL(first.edgeUrl).port)));

  const second = await startDev(directory);
  expect(await second.call(api.getTrialBalance)).toEqual(books);
  expect(sessionOf(await second.call(api.refreshOrder, { params: { id } }))).toBe(sessionOf(page));
  expect((await second.stop()).stdout).not.toContain("duplicate");
});

test("with a sandbox's key and secret the stack talks to that Stripe, and gives no tour", async () => {
  const sandbox = await startOtherStripe({ secretKey: "sk_test_sandbox" });
  const stack = await startDev(await scratchDirectory(), {
    STRIPE_SECRET_KEY: "sk_test_sandbox",
    STRIPE_WEBHOOK_SECRET: "whsec_sandbox",
    STRIPE_API_URL: sandbox.url,
  });
  sandbox.setEndpoint({ url: `${stack.edgeUrl}/webhooks/stripe`, secret: "whsec_sandbox" });

  const { id } = await stack.call(api.createOrder, { body: { currency: "EUR", lines: [item(700)] } });
  await sandbox.pay(
    sessionOf(await stack.call(api.payOrder, { params: { id }, body: { success_url: stack.shopUrl } })),
  );

  await expect.poll(async () => (await stack.call(api.listOrders)).data).toMatchObject([{ id, state: "paid" }]);
});

test("dev refuses a live key", async () => {
  const { exitCode, stderr } = await runCommand(["dev", "--data", await scratchDirectory()], {
    STRIPE_SECRET_KEY: "sk_live_1",
    STRIPE_API_URL: "http://127.0.0.1:1",
  });
  expect([exitCode, stderr]).toEqual([2, expect.stringContaining("STRIPE_SECRET_KEY: is a live key")]);
});
