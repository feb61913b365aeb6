import { taxed } from "@harness/books.ts";
import { day, isolationLevels, minute } from "@harness/core.ts";
import { briefly, businesses, invoicesOf, startInvoicing } from "@harness/invoices.ts";
import { publishGig, seats } from "@harness/marketplace.ts";
import { startReceiver } from "@harness/servers.ts";
import { chargeOf, item, refused, test, times, type Shop } from "@harness/shop.ts";
import * as api from "@moneyspine/contract/api";
import { expect } from "vitest";

const lamp = { lines: [taxed(11_900, "DE", "19")] };
const sellers = (seller: string) => ({ lines: [{ ...taxed(11_900, "DE", "19", { liable: "seller" }), seller }] });
const numbersOf = async (shop: Shop) => (await invoicesOf(shop)).map(({ number }) => number);

test("only the orders that are placed while invoicing is on have documents and checked VAT ids", async ({ shop }) => {
  const banana = { ...lamp, buyer: { vat_id: "banana" } };
  const before = await shop.order(banana);
  await expect(shop.call(api.getInvoicing)).rejects.toMatchObject(refused("not_found"));
  await startInvoicing(shop);

  for (const id of ["banana", "DE136695977", "136695976"])
    await expect(shop.order({ ...lamp, buyer: { country: "DE", vat_id: id } })).rejects.toMatchObject(
      refused("invalid_vat_id", "buyer.vat_id"),
    );
  await expect(shop.order(banana)).rejects.toMatchObject(refused("invalid_vat_id"));
  await expect(shop.order({ lines: [taxed(100, "NL", "0", { treatment: "reverse_charge" })] })).rejects.toThrow(
    "needed for a reverse charge",
  );
  await expect(
    shop.seller("potter", { legal_details: { ...businesses.greek, vat_id: "EL094259217" } }),
  ).rejects.toMatchObject(refused("invalid_vat_id", "legal_details.vat_id"));
  await expect(startInvoicing(shop, { legal_details: { ...businesses.platform, vat_id: undefined } })).rejects.toThrow(
    "vat_id",
  );

  await shop.refund(await shop.pay(before));
  const during = await shop.buy({ ...lamp, buyer: { vat_id: "nl 0044.95445.b01" } });
  await startInvoicing(shop, { active: false });
  await shop.buy(lamp);
  await shop.refund(during);

  expect(await invoicesOf(shop)).toMatchObject([
    { type: "invoice", order_id: during.id, recipient: { vat_id: "NL004495445B01" } },
    { type: "credit_note", order_id: during.id },
  ]);
});

test("a bank transfer and the wallet are invoiced, and a top-up and a free order are not", async ({ shop }) => {
  await startInvoicing(shop);
  await shop.pay(await shop.orderTopUp(11_900));
  await shop.buy(lamp);
  await shop.buy({ lines: [{ ...item(500), discount_minor: 500 }] });
  const { bank_transfer: transfer } = await shop.order({ ...lamp, provider: "manual" });
  await shop.call(api.approveManualPayment, {
    params: { reference: String(transfer?.reference) },
    body: { currency: "EUR", amount_minor: 11_900, reason: "Arrived" },
  });

  expect(await invoicesOf(shop)).toMatchObject([
    { total_minor: 11_900, tax_minor: 1900, settlement: expect.stringMatching(/^Paid on [\d-]+\.$/) },
    { total_minor: 11_900, settlement: expect.stringContaining("by bank transfer") },
  ]);
  expect(await shop.findings()).toEqual([]);
});

test("a chargeback and its win each get a document that names the invoice, whose parties stay as they were", async ({
  shop,
  stripe,
}) => {
  await startInvoicing(shop);
  await shop.call(api.saveCustomer, {
    params: { external_id: "buyer" },
    body: { billing_details: businesses.bulgarian },
  });
  const order = await shop.buy(lamp);
  const [invoice] = await invoicesOf(shop);
  await startInvoicing(shop, { legal_details: { ...businesses.platform, name: "Neu GmbH" } });
  await shop.call(api.saveCustomer, { params: { external_id: "buyer" }, body: { billing_details: null } });
  const { id } = stripe.openDispute(chargeOf(order));
  await stripe.deliver();
  stripe.closeDispute(id, "won");
  await stripe.deliver({ copies: 2 });

  const [first, ...later] = await invoicesOf(shop);
  const common = { issuer: { name: "Neu GmbH" }, recipient: businesses.bulgarian, tax_minor: 1900 };
  expect(first).toEqual(invoice);
  expect(later).toMatchObject([
    { ...common, type: "credit_note", corrects: { number: "INV-000001", reason: "Payment reversed" } },
    { ...common, type: "invoice", corrects: { number: "INV-000001", reason: "Payment restored" } },
  ]);
  expect(await shop.findings()).toEqual([]);
});

test("a seller's documents wait for their details, and hold up nobody else's", async ({ shop }) => {
  await startInvoicing(shop);
  await publishGig(shop, { price: 2140 });
  await shop.refund(await shop.buy(seats()));
  await shop.buy(lamp);
  expect(await shop.call(api.issueInvoices)).toEqual({ issued_count: 1, waiting_for: ["band"] });
  await shop.pass(day);
  expect([await shop.notices(), await shop.findings()]).toEqual([["legal_details_missing"], []]);

  await shop.seller("band", { legal_details: { ...businesses.german, vat_id: undefined, tax_number: "06/123/45678" } });
  await shop.runJobs("issue_invoices");
  const { data } = await shop.call(api.listInvoices, { query: { seller: "band" } });
  expect(data.map(briefly)).toEqual([
    "Töpferei Süd: sale credit_note 2000 + 140 EUR",
    "Töpferei Süd: sale invoice 2000 + 140 EUR",
  ]);
  expect([await shop.notices(), await shop.findings()]).toEqual([[], []]);
});

test.for(isolationLevels)(
  "under %s, runs that cross and a run that dies leave no gap and no double",
  async (level, { shop }) => {
    await shop.restart({ TRANSACTION_ISOLATION: level });
    await startInvoicing(shop);
    await Promise.all(times(4, (index) => shop.buy({ ...lamp, customer: `early${index}` })));

    // The run dies after it has written its first document.
    const mend = await shop.database.breakInserts("webhook_events");
    await expect(shop.call(api.issueInvoices)).rejects.toMatchObject(refused("internal_error"));
    await mend();

    const paused = await shop.database.blockWrites("invoices");
    const runs = times(3, () => shop.call(api.issueInvoices));
    await paused.reached(3);
    await paused.release();
    await Promise.all([
      ...runs,
      ...times(4, (index) =>
        shop.buy({ ...lamp, customer: `late${index}` }).then(() => shop.runJobs("issue_invoices")),
      ),
    ]);

    expect((await numbersOf(shop)).toSorted()).toEqual(times(8, (index) => `INV-00000${index + 1}`));
    expect([await shop.database.count("webhook_events WHERE type = 'invoice.issued'"), await shop.findings()]).toEqual([
      8,
      [],
    ]);
    await expect(
      shop.database
        .sql(`INSERT INTO invoices (id, issuer, sequence, number, type, subject, order_id, transaction_id, document, issued_at)
      SELECT 'inv_x', issuer, 10, number, type, subject, order_id, 0, document, issued_at FROM invoices LIMIT 1`),
    ).rejects.toMatchObject({ constraint: "invoices_no_gap" });
  },
);

test("buyers and sellers fetch their own through the Worker, and an event without names announces each", async ({
  shop,
}) => {
  const receiver = await startReceiver();
  await shop.call(api.createWebhookEndpoint, { body: { url: receiver.url, event_types: ["invoice.issued"] } });
  await startInvoicing(shop);
  for (const seller of ["potter", "weaver"]) await shop.seller(seller, { legal_details: businesses.german });
  await shop.buy({ ...sellers("potter"), buyer: businesses.dutch });
  const guests = await shop.buy({ ...lamp, customer: undefined });
  await shop.pass(35 * day, "issue_invoices", "invoice_commission", "deliver_webhooks");
  await shop.runJobs("deliver_webhooks");

  const asSeller = async (id: string) =>
    shop.holding((await shop.call(api.createSellerToken, { params: { external_id: id } })).token);
  const asGuest = shop.holding((await shop.call(api.createOrderToken, { params: { id: guests.id } })).token);
  const [buyer, potter, weaver] = [await shop.browser("buyer"), await asSeller("potter"), await asSeller("weaver")];
  const { data: bought } = await buyer(api.buyerListInvoices);
  const { data: sold } = await potter(api.sellerListInvoices);
  expect(bought.map(briefly)).toEqual(["Töpferei Süd: sale invoice 10000 + 1900 EUR"]);
  expect(sold.map(({ subject }) => subject)).toEqual(["commission", "sale"]);
  expect((await asGuest(api.buyerListInvoices)).data).toMatchObject([{ order_id: guests.id }]);

  const params = { id: String(bought[0]?.id) };
  expect(await buyer(api.buyerGetInvoicePdf, { params })).toEqual(await shop.call(api.getInvoicePdf, { params }));
  expect(await potter(api.sellerGetInvoiceXml, { params })).toContain("Bureau Noord");
  const others = [
    () => weaver(api.sellerGetInvoicePdf, { params }),
    () => asGuest(api.buyerGetInvoice, { params }),
    () => buyer(api.buyerGetInvoiceXml, { params: { id: String(sold[0]?.id) } }),
  ];
  for (const read of others) await expect(read()).rejects.toMatchObject(refused("not_found"));

  expect(receiver.received).toHaveLength(3);
  expect(receiver.received.map(({ body }) => body).join()).not.toContain("Noord");
});

test("erasure keeps the invoice and what its credit note needs, and nothing else", async ({ shop }) => {
  await startInvoicing(shop);
  const params = { external_id: "buyer" };
  await shop.call(api.saveCustomer, {
    params,
    body: { email: "noord@example.com", billing_details: businesses.dutch },
  });
  const order = await shop.buy(lamp);
  const unpaid = await shop.order(lamp);
  await shop.call(api.cancelOrder, { params: { id: unpaid.id } });
  const [invoice] = await invoicesOf(shop);
  expect((await shop.call(api.exportCustomer, { params })).invoices).toEqual([invoice]);

  await shop.pass(minute);
  expect(await shop.call(api.eraseCustomer, { params, body: { reason: "Asked" } })).toMatchObject({
    billing_details: null,
  });
  await shop.refund(order);
  expect(await invoicesOf(shop)).toMatchObject([
    { ...invoice },
    { type: "credit_note", recipient: { ...businesses.dutch, email: null } },
  ]);
  expect((await shop.read(unpaid)).buyer).not.toHaveProperty("name");
});

test("check names a document that differs from its order, one that is missing, and a commission that is off", async ({
  shop,
}) => {
  await startInvoicing(shop);
  await shop.seller("potter", { legal_details: businesses.german });
  const [edited, forgotten] = [await shop.buy(lamp), await shop.buy(sellers("potter"))];
  await shop.database.sql(`DELETE FROM invoice_queue WHERE order_id = '${forgotten.id}'`);
  await shop.pass(35 * day, "issue_invoices", "invoice_commission");
  await shop.database.sql(`SET session_replication_role = replica;
    UPDATE invoices SET document = jsonb_set(document::jsonb, '{tax_minor}', '1')::json`);

  expect(await shop.findings()).toEqual([
    expect.stringMatching(
      new RegExp(`^invoices_match_orders_and_tax ${edited.id}: .*(have 11900 with 1|adds 1900 to tax_payable)`),
    ),
    expect.stringMatching(new RegExp(`^invoices_match_orders_and_tax ${edited.id}: `)),
    expect.stringMatching(new RegExp(`^invoices_match_orders_and_tax ${forgotten.id}: .*have 0 with 0`)),
    expect.stringMatching(
      /^commission_invoices_match_ledger sel_\w+: was charged 1190 EUR with 190 tax, and invoiced 1190 with 1$/,
    ),
  ]);
});

test("an order with another VAT id is not made out to the customer's saved name", async ({ shop }) => {
  await startInvoicing(shop);
  await shop.call(api.saveCustomer, { params: { external_id: "buyer" }, body: { billing_details: businesses.dutch } });
  for (const { vat_id } of [businesses.dutch, businesses.bulgarian]) await shop.buy({ ...lamp, buyer: { vat_id } });
  expect((await invoicesOf(shop)).map(({ recipient }) => recipient)).toMatchObject([
    businesses.dutch,
    { name: null, address: null, vat_id: businesses.bulgarian.vat_id },
  ]);
});

test("our discount leaves a seller the same share, whether the tax is a rate or an exact amount", async ({ shop }) => {
  await shop.seller("potter");
  for (const amounts of [undefined, [{ level: "country" as const, name: "DE", percent: "19", amount_minor: 950 }]]) {
    const line = { ...taxed(11_900, "DE", "19", { amounts }), seller: "potter", discount_minor: 5950 };
    expect((await shop.order({ lines: [line] })).lines[0]?.legs).toEqual({
      tax_minor: 950,
      seller_minor: 9000,
      platform_minor: 1000,
      promotion_minor: 5000,
    });
  }
});
