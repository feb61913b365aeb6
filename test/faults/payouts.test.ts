import { startCommand } from "@harness/command.ts";
import { hour } from "@harness/core.ts";
import { expectReceived, goods, payOut, publishGig, seats } from "@harness/marketplace.ts";
import { patient } from "@harness/patient.ts";
import { item, outcomesOf, returnUrls, sessionOf, test, times, type Shop } from "@harness/shop.ts";
import * as api from "@moneyspine/contract/api";
import { expect } from "vitest";

type Pause = { reached: () => Promise<unknown>; release(): unknown };

const atStripe =
  (method: "GET" | "POST", path: string, when: "before" | "after") =>
  async (shop: Shop): Promise<Pause> => {
    const hold = shop.stripe.hold({ method, path, when });
    return { reached: () => hold.reached, release: hold.release };
  };

const steps: Record<string, (shop: Shop) => Promise<Pause>> = {
  "reading the account": atStripe("GET", "/v1/accounts/", "after"),
  "reading the charge": atStripe("GET", "/v1/charges/", "after"),
  "writing the transfer down": (shop) => shop.database.blockWrites("transfers"),
  "a call that has not run yet": atStripe("POST", "/v1/transfers", "before"),
  "a call that has run": atStripe("POST", "/v1/transfers", "after"),
  "booking the answer": (shop) => shop.database.blockWrites("ledger_entries"),
};

test.for(Object.entries(steps))(
  "a payout run killed while at %s pays each seller once",
  async ([, pauseAt], { shop, stripe }) => {
    for (const seller of ["potter", "weaver"]) await shop.seller(seller, { hold_days: 0 });
    await shop.buy({ lines: [goods("potter", 3000), goods("weaver", 2000), item(20_000)] });
    const pause = await pauseAt(shop);
    const doomed = startCommand(["payouts", "run"], shop.environment);
    await pause.reached();
    await doomed.stop("SIGKILL");
    await pause.release();

    shop.clock.advance(25 * hour);
    await Promise.all([payOut(shop), payOut(shop)]);

    expect(stripe.records().transfer).toHaveLength(2);
    await expectReceived(shop, "potter", 2700);
    await expectReceived(shop, "weaver", 1800);
  },
);

test("five hundred buyers racing for a hundred seats end with a hundred tickets, and no loser has paid", async ({
  shop,
  stripe,
  signal,
}) => {
  await publishGig(shop, { capacity: 100 });
  // On a slow machine some wait too long for a connection, and are told to come again.
  const call = patient(shop.call, signal);
  const buy = async (index: number) => {
    const { id } = await call(api.createOrder, { body: { customer: `fan-${index}`, currency: "EUR", ...seats() } });
    await stripe.pay(sessionOf(await call(api.payOrder, { params: { id }, body: returnUrls })));
    await call(api.refreshOrder, { params: { id } });
  };
  await shop.restart({ DATABASE_POOL_SIZE: "25" });

  expect(await outcomesOf(times(500, buy))).toEqual({ done: 100, out_of_stock: 400 });
  expect([await shop.database.count("tickets"), stripe.records().charge.length]).toEqual([100, 100]);
  await expectReceived(shop, "band", 180_100);
});
