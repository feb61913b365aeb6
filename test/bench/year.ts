import { join } from "node:path";
import { accountTypes } from "@moneyspine/contract";
import * as api from "@moneyspine/contract/api";
import { reports, sealLedger } from "@moneyspine/core";
import { lockOrder } from "../../core/src/orders/order.ts";
import { grantRefund } from "../../core/src/refunds/grant.ts";
import { businesses } from "../harness/invoices.ts";
import { timeCommand } from "./command.ts";
import type { Result } from "./figure.ts";
import { makeHistory } from "./history.ts";
import { assertDone, inParallel, upTo } from "./measure.ts";
import { openRig, type Cluster, type Rig } from "./rig.ts";

const orderCount = 100_000;
const sellerCount = 200;
const refundCount = 2000;
const targetSeconds = 10;

const daysFromNow = (days: number) => new Date(Date.now() + days * 86_400_000).toISOString();

/** A fifth of the sales are the platform's own year of service. Sellers issue half of the rest, and one in seven is in dollars. */
function saleOf(index: number) {
  const tax = { percent: "19", country: "DE", inclusive: true };
  const line = { name: "Item", unit_amount_minor: 2000 + 13 * index };
  const seller = `seller-${index % sellerCount}`;
  const theirs = { seller, tax: { ...tax, liable: index % 2 ? "seller" : "platform" } };
  const lines =
    index % 5 === 0
      ? [{ ...line, sku: "course", tax, service_period: { starts_at: daysFromNow(0), ends_at: daysFromNow(365) } }]
      : [
          { ...line, ...theirs, sku: "mug" },
          { ...theirs, sku: "post", name: "Shipping", kind: "shipping", unit_amount_minor: 595 },
        ];
  return { customer: `buyer-${index}`, currency: index % 7 ? "EUR" : "USD", buyer: businesses.dutch, lines };
}

async function makeYear(rig: Rig): Promise<void> {
  const { core, call, sql, stripe } = rig;
  await call(api.setInvoicing, { body: { legal_details: businesses.platform, commission_tax_percent: "19" } });
  for (const index of upTo(sellerCount)) {
    const { id: account } = stripe.createConnectedAccount({ country: "DE" });
    const details = index % 3 ? businesses.german : businesses.greek;
    const body = { commission_percent: "10", stripe_account_id: account, legal_details: details };
    await call(api.saveSeller, { params: { external_id: `seller-${index}` }, body });
  }
  for (const period of new Set([-366, -183, 0].map((days) => daysFromNow(days).slice(0, 4))))
    await call(api.setExchangeRate, { body: { currency: "USD", reporting_currency: "EUR", period, rate: "0.92" } });
  await makeHistory(rig, 2 * orderCount, { saleOf, hoursApart: 87 });

  // The simulator knows none of these charges, so they are granted without asking it.
  const refund = {
    amount_minor: 1000n,
    destination: "wallet",
    key: "bench",
    origin: "request",
    actor: "bench",
  } as const;
  await inParallel(await sql(`SELECT id FROM orders ORDER BY md5(id) LIMIT ${refundCount}`), ({ id }) =>
    core.transact(async (tx) => grantRefund(core, tx, await lockOrder(tx, String(id)), refund)),
  );
  await sealLedger(rig.core);
}

/** A year's documents and reports, each by its command. The figure is the slowest report, against ten seconds. */
export async function measureYear(cluster: Cluster): Promise<Result> {
  const codes = accountTypes.map((type, index) => `${type}:${1000 + index}`).join();
  await using rig = await openRig(cluster, "year", { DEFER_REVENUE: "true", ACCOUNT_CODES: codes });
  await makeYear(rig);
  const more: Record<string, number> = {};
  async function measure(name: string, command: string, ...args: string[]) {
    const { seconds, megabytes } = await timeCommand(rig, command, ...args);
    Object.assign(more, { [`${name}_seconds`]: seconds, [`${name}_peak_mb`]: megabytes });
    return seconds;
  }

  await measure("issue", "invoices", "issue");
  assertDone("sales' documents", await rig.count("invoices WHERE subject = 'sale'"), orderCount + refundCount);
  await measure("close", "books", "close", daysFromNow(-2).slice(0, 10));
  await sealLedger(rig.core);
  await rig.sql("VACUUM ANALYZE");

  const year = ["--from", daysFromNow(-365).slice(0, 10)];
  const inEuros = ["--currency", "EUR"];
  const seconds = [];
  for (const [name, { json }] of Object.entries(reports)) {
    const read = async (...args: string[]) =>
      (await timeCommand(rig, "books", "report", name, ...year, ...args)).seconds;
    seconds.push((more[`${name}_seconds`] = await read()));
    if ("currency" in json.query.shape) seconds.push((more[`${name}_in_euros_seconds`] = await read(...inEuros)));
  }
  const datev = [
    "--format",
    "datev",
    "--consultant",
    "1001",
    "--client",
    "1",
    "--period",
    daysFromNow(-183).slice(0, 4),
  ];
  for (const by of ["day", "payout"])
    seconds.push(await measure(`journal_by_${by}`, "export", ...datev, ...inEuros, "--by", by));

  await measure("check", "check");
  await measure("json", "invoices", "export");
  more.sampled_documents = await rig.count(
    "invoices JOIN sellers ON sellers.id = seller_id WHERE external_id = 'seller-1'",
  );
  for (const format of ["pdf", "xml"]) {
    const to = join(cluster.directory, format);
    await measure(format, "invoices", "export", "--seller", "seller-1", "--format", format, "--to", to);
  }
  const [value, baseline] = [orderCount / Math.max(...seconds), orderCount / targetSeconds];
  return { value, baseline, ratio: value / baseline, target: 1, ...more };
}
