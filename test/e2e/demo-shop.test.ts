import { readFile } from "node:fs/promises";
import { join } from "node:path";
import { needProgram, openPage, accessibilityFaults } from "@harness/browser.ts";
import { runCommand, scratchDirectory } from "@harness/command.ts";
import { startDev } from "@harness/stack.ts";
import * as api from "@moneyspine/contract/api";
import { expect, test, type TestContext } from "vitest";

/** A new stack, and its shop on a phone. */
async function openShop(skip: TestContext["skip"]) {
  const executable = needProgram("chromium", skip);
  const directory = await scratchDirectory();
  const stack = await startDev(directory);
  const page = await openPage(executable);
  await page.setViewportSize({ width: 375, height: 700 });
  const idle = () => page.locator("body[aria-busy=false]").waitFor();
  async function reload(): Promise<void> {
    await page.goto(stack.shopUrl);
    await idle();
  }
  await reload();
  return {
    stack,
    directory,
    page,
    idle,
    reload,
    press: (name: string) => page.getByRole("button", { name, exact: true }).click(),
    buy: (sku: string) => page.locator(`#${sku}`).getByRole("button").click(),
    orderOf: (name: string) => page.locator("#orders li", { hasText: name }),
    faults: async () => [
      ...(await accessibilityFaults(page)),
      ...((await page.evaluate<boolean>("document.documentElement.scrollWidth > 375")) ? ["too wide"] : []),
    ],
  };
}

test("a buyer leaves the payment page, comes back to the same order, is declined, pays and gets an invoice", async ({
  skip,
}) => {
  const { stack, page, idle, reload, press, buy, orderOf, faults } = await openShop(skip);
  await page.locator("#handbook").getByRole("button").dblclick();
  await page.getByRole("button", { name: "Decline card" }).waitFor();
  const [placed] = (await stack.call(api.listOrders)).data;
  await page.goto(`${stack.shopUrl}/?order=${placed?.id}`);
  await page.locator("#message.wait", { hasText: "Your order is not paid yet." }).waitFor();
  await idle();

  await buy("handbook");
  await press("Decline card");
  await press("Pay");
  await page.locator("#message.good", { hasText: "Your order is paid." }).waitFor();
  expect(await orderOf("handbook").innerText()).toMatch(/paid.*Total €32\.10, tax included €2\.10/s);
  await expect
    .poll(async () => (await stack.call(api.listOrders, { query: { customer: String(placed?.customer) } })).data)
    .toMatchObject([{ id: placed?.id, paid_minor: 3210, fulfilment: { state: "delivered" } }]);

  await stack.call(api.refundOrder, {
    params: { id: String(placed?.id) },
    body: { currency: "EUR", amount_minor: 1070 },
  });
  await stack.call(api.issueInvoices);
  await reload();
  expect(await orderOf("handbook").innerText()).toMatch(/partly refunded.*refunded €10\.70.*Credit note/s);
  const [file] = await Promise.all([
    page.waitForEvent("download"),
    page.getByRole("button", { name: /^Invoice/ }).click(),
  ]);
  expect([String(await readFile(await file.path())).slice(0, 5), await faults()]).toEqual(["%PDF-", []]);
});

test("the wallet pays without a payment page, the country stays, and a refusal is red, plain and in view", async ({
  skip,
}) => {
  const { stack, page, idle, reload, press, buy, orderOf, faults } = await openShop(skip);
  await page.getByLabel("Deliver to").selectOption("US");
  await press("Add $50.00");
  await page.getByRole("button", { name: "Pay", exact: true }).waitFor();
  await reload();
  await press("Add $50.00");
  await press("Pay");
  await page.getByText("You have $50.00.").waitFor();
  await idle();
  await buy("poster");
  await page.getByText("You have $28.00.").waitFor();
  await idle();
  expect([await orderOf("poster").innerText(), await page.locator("#orders li").count()]).toEqual([
    expect.stringMatching(/paid.*from your wallet \$22\.00/s),
    2,
  ]);

  await stack.call(api.setStock, { params: { sku: "poster" }, body: { on_hand: 0 } });
  await buy("poster");
  const message = page.locator("#message.bad", { hasText: "Sorry, that has sold out." });
  await message.waitFor();
  await page.getByRole("link", { name: "Sell tickets" }).scrollIntoViewIfNeeded();
  expect([(await message.boundingBox())?.y, await faults()]).toEqual([8, []]);
  await reload();
  expect(await page.locator("#poster").getByRole("button", { name: "Sold out" }).isDisabled()).toBe(true);

  const customer = String((await stack.call(api.listOrders)).data[0]?.customer);
  const sticker = { sku: "sticker", name: "Sticker", unit_amount_minor: 100 };
  for (let count = 0; count < 26; count++)
    await stack.call(api.createOrder, { body: { customer, currency: "USD", lines: [sticker] } });
  const calls: string[] = [];
  page.on("request", (request) => request.method() === "GET" && calls.push(new URL(request.url()).pathname));
  await reload();
  await press("Older orders");
  await orderOf("poster").waitFor();
  expect([await page.locator("#orders li").count(), calls.filter((path) => path.includes("/orders")).length]).toEqual([
    28, 2,
  ]);
});

test("a creator in the US goes from onboarding to check-in on a German platform", async ({ skip }) => {
  const { stack, page, idle, reload, press, buy, orderOf, faults } = await openShop(skip);
  const startOfConcert = async () =>
    (await stack.call(api.getTicketedEvent, { params: { external_id: "creator" } })).starts_at;

  await page.goto(`${stack.shopUrl}/creator`);
  await press("Set up payouts");
  await press("Finish onboarding");
  await press("Publish a concert");
  await page.getByText("The concert is on sale.").waitFor();
  const announced = await startOfConcert();
  await Promise.all([page.waitForResponse("**/publish"), press("Publish a concert")]);
  expect(await startOfConcert()).toBe(announced);
  await page.getByRole("link", { name: "Back to the shop" }).click();
  await idle();
  await buy("creator-standing");
  await press("Pay");
  const code = await page.locator("code").innerText();

  for (const answer of ["Checked in.", "This ticket has been used already."]) {
    await page.goto(`${stack.shopUrl}/creator`);
    await page.getByLabel("Ticket code").fill(code);
    await press("Check in");
    await page.getByText(answer).waitFor();
  }
  await expect
    .poll(() => stack.call(api.getStatement, { params: { external_id: "creator" }, query: { currency: "EUR" } }))
    .toMatchObject({ sales_minor: 2000, fees_minor: -199, transfers_minor: -1801, closing_minor: 0 });
  expect(await faults()).toEqual([]);

  await stack.call(api.refundOrder, {
    params: { id: String((await stack.call(api.listOrders)).data[0]?.id) },
    body: {},
  });
  await reload();
  expect(await orderOf("Standing").innerText()).toMatch(/refunded.*This ticket is void\./s);
});

test("the demo's prices match their export, and a subscriber cancels, changes their mind and opens the portal", async ({
  skip,
}) => {
  const { directory, page, idle, press, faults } = await openShop(skip);
  expect(
    await runCommand(["prices", "check", join(import.meta.dirname, "demo-prices.csv"), "--data", directory]),
  ).toMatchObject({ exitCode: 0 });

  await page.getByRole("button", { name: /^Subscribe for/ }).click();
  await page.getByRole("button", { name: /^(Pay|Subscribe)$/ }).click();
  expect(await page.getByText(/You are a member/).innerText()).toMatch(/20 downloads\. Your subscription renews on/);
  await idle();
  await press("Cancel subscription");
  await page.getByText(/Your subscription ends on/).waitFor();
  await press("Keep subscription");
  await page.getByText(/Your subscription renews on/).waitFor();
  expect(await faults()).toEqual([]);
  await press("Manage billing");
  await page.waitForURL(/bps_/);
});
