import { needProgram, openPage, accessibilityFaults } from "@harness/browser.ts";
import { deadLetter, hire, hostileName, tradeForADay, totpCode } from "@harness/console.ts";
import { startInvoicing } from "@harness/invoices.ts";
import { goods } from "@harness/marketplace.ts";
import { item, test, type Shop } from "@harness/shop.ts";
import * as api from "@moneyspine/contract/api";
import type { Page } from "playwright-core";
import { expect } from "vitest";

async function signIn(page: Page, shop: Shop, name: string, role: "viewer" | "operator"): Promise<void> {
  const { password } = await hire(shop, name, role);
  await page.goto(`${shop.edge.coreUrl}/console`);
  // A browser gives the focus at its next frame, which can come after the page has loaded.
  await page.locator("input[name=name]:focus").waitFor();
  await page.keyboard.type(name);
  await page.keyboard.press("Tab");
  await page.keyboard.type(password);
  await page.keyboard.press("Enter");
  await page.getByRole("heading", { name: "Does the money add up?" }).waitFor();
}

const trail = async (shop: Shop) =>
  (await shop.call(api.listAuditRecords)).data
    .filter(({ actor, reason }) => actor === "console:ana" && reason)
    .map(({ action, reason }) => `${action}: ${reason}`);

test("an operator refunds an order, replays a dead letter and approves a manual payment", async ({ shop, skip }) => {
  const page = await openPage(needProgram("chromium", skip));
  await shop.seller("pottery");
  const sold = await shop.buy({ lines: [goods("pottery", 5000)], reference: "SHOP-7" });
  const { order: stuck } = await deadLetter(shop);
  const awaited = await shop.order({ provider: "manual", lines: [item(124_000)] });
  await signIn(page, shop, "ana", "operator");
  async function send(button: string, fields: Record<string, string>): Promise<void> {
    for (const [label, value] of Object.entries(fields)) await page.getByLabel(label).fill(value);
    await page.getByRole("button", { name: button }).click();
  }

  await page.getByRole("searchbox").fill("SHOP-7");
  await page.keyboard.press("Enter");
  await page.getByRole("link", { name: "Refund", exact: true }).click();
  await send("Preview", { "Amount in EUR": "20,00", Reason: "Chipped" });
  expect(await page.getByRole("row", { name: "Item 0" }).getByRole("cell").allInnerTexts()).toEqual([
    "Item",
    "0",
    "€20.00",
    "€0.00",
    "€18.00",
    "€2.00",
  ]);
  expect((await shop.read(sold)).refunded_minor).toBe(0);
  await page.getByRole("button", { name: "Confirm refund" }).dblclick();
  await page.getByText("by console:ana: “Chipped”").waitFor();

  await page.getByRole("link", { name: "Overview" }).click();
  await page.getByRole("row", { name: "Dead letter" }).getByRole("link", { name: "Replay" }).click();
  await send("Replay", { Reason: "Mended" });
  await page.getByText("The event has been processed.").waitFor();

  await page.getByRole("link", { name: "Overview" }).click();
  await page.getByRole("row", { name: "Bank transfer" }).getByRole("link", { name: "Approve" }).click();
  await send("Approve", { "Amount received": "1,240.00", Reason: "Statement 12" });
  await page.getByText("The transfer is recorded.").waitFor();

  expect([
    await shop.read(sold),
    await shop.state(stuck),
    await shop.state(awaited),
    await shop.findings(),
  ]).toMatchObject([{ refunded_minor: 2000 }, "paid", "paid", []]);
  expect(await trail(shop)).toEqual([
    "manual_payment.approved: Statement 12",
    "stripe_event.replayed: Mended",
    "refund.requested: Chipped",
  ]);
});

test("a viewer sees no button, and is refused all three even with a form of their own", async ({ shop, skip }) => {
  const page = await openPage(needProgram("chromium", skip));
  const sold = await shop.buy();
  const { order: stuck, eventId } = await deadLetter(shop);
  const awaited = await shop.order({ provider: "manual" });
  await signIn(page, shop, "ana", "viewer");
  expect([await page.getByText("Dead letter").count(), await page.locator("a[href*='/actions/']").count()]).toEqual([
    1, 0,
  ]);

  const form = {
    form_token: await page.locator("[name=form_token]").inputValue(),
    key: "form_1",
    reason: "Try",
    amount: "50.00",
  };
  for (const action of [
    `refund?id=${sold.id}`,
    `replay?id=${eventId}`,
    `approve?id=${awaited.bank_transfer?.reference}`,
  ]) {
    const url = `${shop.edge.coreUrl}/console/actions/${action}`;
    expect((await page.goto(url))?.status()).toBe(403);
    const sent = await page.request.post(url, { form, headers: { origin: shop.edge.coreUrl } });
    expect([sent.status(), await sent.text()]).toEqual([403, expect.stringContaining("Your role can read")]);
  }
  expect([(await shop.read(sold)).refunded_minor, await shop.state(stuck), await shop.state(awaited)]).toEqual([
    0,
    "pending",
    "pending",
  ]);
});

test("every page that can be reached fits a phone, passes axe-core, loads nothing from outside, and shows a customer's text as text", async ({
  shop,
  skip,
}) => {
  const page = await openPage(needProgram("chromium", skip));
  await startInvoicing(shop);
  await tradeForADay(shop, hostileName);
  await shop.runJobs("issue_invoices");
  const complaints: string[] = [];
  page.on("console", (message) => complaints.push(message.text()));
  await page.setViewportSize({ width: 375, height: 700 });
  await signIn(page, shop, "ana", "operator");

  // Pages of one sort differ only in their ids, and a few of each are enough.
  const sortOf = (href: string) =>
    href.replaceAll(/([a-z]+)_\w+/g, "$1").replace(/\?(type|state|status|from|through|late)=.*/, "?$1");
  const toVisit = new Set(["/console", "/console/books?report=tax", "/console/search?q=buyer@example.com"]);
  const showingName = new Set<string>();
  for (const href of toVisit) {
    const response = await page.goto(shop.edge.coreUrl + href);
    const found = [
      response?.status(),
      await page.locator("#injected").count(),
      await page.evaluate("document.documentElement.scrollWidth"),
      await accessibilityFaults(page),
    ];
    expect.soft(found, href).toEqual([200, 0, 375, []]);
    if ((await page.locator("main").innerText()).includes(hostileName)) showingName.add(sortOf(href));
    for (const next of await page.evaluate<string[]>(
      "[...document.querySelectorAll('a[href^=\"/\"]:not([download])')].map((a) => a.getAttribute('href'))",
    )) {
      if (
        [...toVisit].filter((seen) => sortOf(seen) === sortOf(next)).length <
        (next.startsWith("/console/orders/") ? 6 : 1)
      )
        toVisit.add(next);
    }
  }
  expect([...showingName]).toEqual(
    expect.arrayContaining(["/console/orders", "/console/orders/ord", "/console/customers/cst", "/console/audit"]),
  );
  expect(complaints).toEqual([]);
}, 240_000);

test("a mistake is explained beside its field, and what was typed outlives it and both ways back", async ({
  shop,
  skip,
}) => {
  const page = await openPage(needProgram("chromium", skip));
  const order = await shop.buy();
  await signIn(page, shop, "ana", "operator");
  await page.goto(`${shop.edge.coreUrl}/console/actions/refund?id=${order.id}`);
  const [amount, reason] = [page.getByLabel("Amount in EUR"), page.getByLabel("Reason")];
  const typed = async () => [await amount.inputValue(), await reason.inputValue()];
  const preview = () => page.getByRole("button", { name: "Preview" }).click();
  await amount.fill("20");
  await reason.fill("Chipped");
  await preview();
  await page.getByText("The buyer gets").waitFor();
  expect(await accessibilityFaults(page)).toEqual([]);
  await page.goBack();
  await expect.poll(typed).toEqual(["20", "Chipped"]);

  await amount.fill("70");
  await preview();
  expect(await page.locator("#amount-complaint").innerText()).toBe("This is more than the 50.00 EUR left to refund.");
  expect([await typed(), await amount.getAttribute("aria-invalid"), await accessibilityFaults(page)]).toEqual([
    ["70", "Chipped"],
    "true",
    [],
  ]);

  await amount.fill("30");
  await preview();
  await page.getByRole("button", { name: "Back" }).click();
  expect([await typed(), (await shop.read(order)).refunded_minor]).toEqual([["30", "Chipped"], 0]);
});

test("Download CSV takes the dates that are in the fields", async ({ shop, skip }) => {
  const page = await openPage(needProgram("chromium", skip));
  await signIn(page, shop, "ana", "viewer");
  await page.goto(`${shop.edge.coreUrl}/console/books?report=tax&from=2020&through=2020`);
  await page.getByLabel("From").fill("2021-Q2");
  await page.getByLabel("Through").fill("2021-Q2");
  const [download] = await Promise.all([
    page.waitForEvent("download"),
    page.getByRole("button", { name: "Download CSV" }).click(),
  ]);
  expect(download.suggestedFilename()).toBe("tax_2021-04-01_2021-06-30.csv");
});

test("an operator sets up a second factor, on pages that pass axe-core", async ({ shop, skip }) => {
  const page = await openPage(needProgram("chromium", skip));
  await shop.restart({ CONSOLE_REQUIRE_TOTP: "true" });
  const { link } = await hire(shop, "ana");
  await page.goto(link);
  expect(await accessibilityFaults(page)).toEqual([]);
  await page.getByLabel("Six-digit code").fill(totpCode(shop, await page.locator("code").first().innerText()));
  await page.keyboard.press("Enter");
  await page.getByRole("button", { name: "Sign out" }).and(page.locator(".who button")).click();

  await page.goto(link);
  expect([await page.getByRole("alert").innerText(), await accessibilityFaults(page)]).toEqual([
    expect.stringContaining("works once"),
    [],
  ]);
});
