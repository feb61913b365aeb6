import { join } from "node:path";
import { needProgram, openPage } from "@harness/browser.ts";
import { runCommand, scratchDirectory } from "@harness/command.ts";
import { startDev } from "@harness/stack.ts";
import * as api from "@moneyspine/contract/api";
import { expect, test } from "vitest";

test("a buyer in Chromium is declined, pays with another card, and sees the order paid", async ({ skip }) => {
  const executable = needProgram("chromium", skip);
  const stack = await startDev(await scratchDirectory());
  const page = await openPage(executable);

  await page.goto(stack.shopUrl);
  await page.locator("#handbook").getByRole("button").click();
  await page.getByRole("button", { name: "Decline card" }).click();
  await page.getByRole("button", { name: "Pay", exact: true }).click();
  await page.getByText("Your order is paid.").waitFor();

  expect(await page.getByRole("row", { name: /handbook/ }).innerText()).toMatch(/€2\.10\s+€32\.10\s+paid\s+Receipt/);
  await expect
    .poll(async () => (await stack.call(api.listOrders)).data[0])
    .toMatchObject({ paid_minor: 3210, fulfilment: { state: "delivered" } });
});

test("a creator in the US goes from onboarding to check-in on a German platform", async ({ skip }) => {
  const executable = needProgram("chromium", skip);
  const stack = await startDev(await scratchDirectory());
  const page = await openPage(executable);
  const press = (name: string) => page.getByRole("button", { name, exact: true }).click();

  await page.goto(`${stack.shopUrl}/creator`);
  await press("Set up payouts");
  await press("Finish onboarding");
  await press("Publish a concert");
  await page.getByRole("link", { name: "Back to the shop" }).click();
  await page.locator("#creator-standing").getByRole("button").click();
  await press("Pay");
  const code = await page.locator("code").innerText();

  for (const answer of ["Checked in.", "already_checked_in"]) {
    await page.goto(`${stack.shopUrl}/creator`);
    await page.getByLabel("Ticket code").fill(code);
    await press("Check in");
    await page.getByText(answer).waitFor();
  }
  await expect
    .poll(() => stack.call(api.getStatement, { params: { external_id: "creator" }, query: { currency: "EUR" } }))
    .toMatchObject({ sales_minor: 2000, fees_minor: -199, transfers_minor: -1801, closing_minor: 0 });
});

test("the demo's prices match their export, and a subscriber sees what they may use", async ({ skip }) => {
  const executable = needProgram("chromium", skip);
  const directory = await scratchDirectory();
  const stack = await startDev(directory);
  expect(
    await runCommand(["prices", "check", join(import.meta.dirname, "demo-prices.csv"), "--data", directory]),
  ).toMatchObject({ exitCode: 0 });
  const page = await openPage(executable);

  await page.goto(stack.shopUrl);
  await page.getByRole("button", { name: /^Subscribe for/ }).click();
  await page.getByRole("button", { name: /^(Pay|Subscribe)$/ }).click();
  expect(await page.getByText(/You are a member/).innerText()).toContain("20 downloads");
});
