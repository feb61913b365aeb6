import { hostileName, signInAs } from "@harness/console.ts";
import { listLeaks, otherIntegration, runImport } from "@harness/other-integration.ts";
import { test } from "@harness/shop.ts";
import { composeCore, readingOnly } from "@moneyspine/core";
import { expect } from "vitest";

test("an operator finds an imported sale by any of its ids, makes its leak a debt, and refunds the rest", async ({
  shop,
}) => {
  const operator = await signInAs(shop, "ada");
  expect((await operator.request("/import")).text).toContain("moneyspine import");
  const other = otherIntegration(shop);
  const sale = await other.sell({ transfer_group: hostileName });
  const refund = await other.refund(sale, { amount: 2000 });
  await runImport(shop);

  const page = `/imported-sales/${sale.id}`;
  for (const id of [
    sale.id,
    sale.transfer,
    refund.id,
    refund.payment_intent,
    refund.balance_transaction,
    hostileName,
  ] as string[])
    expect((await operator.request(`/search?q=${encodeURIComponent(id)}`)).location).toBe(`/console${page}`);
  expect((await operator.request("/import")).text).toContain("Refund not reversed 1 €18.00");
  expect((await operator.request("/books?report=leaks")).text).toContain(refund.id);
  expect((await operator.request("")).text).toMatch(/Sales €100\.00 .*Refunds €20\.00 .*fees €1\.75/);

  const [leak] = await listLeaks(shop);
  await operator.submit(`/actions/charge-leak?id=${leak?.id}`, { reason: "Agreed by mail" });
  await operator.submit(`/actions/refund-imported?id=${sale.id}`, { amount: "80", reason: "Returned" });
  expect((await operator.request(page)).text).toMatch(
    /Left to refund €0.00.*Made a debt.*Reverse tr_\w+ Succeeded €72.00/,
  );
  expect(await shop.balances()).toEqual({ seller_payable: 1800, stripe_fees: 175, stripe_balance: -1975 });
});

test("the console of an import leaves no refund behind for another core to send", async ({ shop }) => {
  const sale = await otherIntegration(shop).sell();
  await runImport(shop);
  const operator = await signInAs(shop, "ada");
  const { app } = await composeCore(shop.core(), shop.core().settings, readingOnly(shop.core().stripe));
  shop.edge.routeTo((request) => app.fetch(request));
  expect(
    (await operator.submit(`/actions/refund-imported?id=${sale.id}`, { amount: "30", reason: "Returned" })).status,
  ).toBe(409);
  await shop.runJobs("finish_imported_refunds");
  expect(shop.stripe.records().refund).toEqual([]);
});
