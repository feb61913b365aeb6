import { needProgram, openPage } from "@harness/browser.ts";
import { scratchDirectory } from "@harness/command.ts";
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
