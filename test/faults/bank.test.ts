import { minute } from "@harness/core.ts";
import { deploy, deployments } from "@harness/races.ts";
import { item, outcomesOf, test, times } from "@harness/shop.ts";
import * as api from "@moneyspine/contract/api";
import type { Environment } from "@moneyspine/core";
import * as fc from "fast-check";
import { describe, expect } from "vitest";

const customers = ["a", "b", "c"];

describe.for(deployments)("under %s", (deployment) => {
  let deployed: Environment;
  test.beforeEach(async ({ shop, skip, onTestFinished }) => {
    deployed = await deploy(shop, deployment, { skip, onTestFinished });
  });

  test("spends, top-ups, refunds, debits and expiries at once never overdraw a wallet, and the totals hold", async ({
    shop,
    stripe,
  }) => {
    const expected = new Map(customers.map((customer) => [customer, 0]));
    const count = (customer: string, amountMinor: number) =>
      expected.set(customer, Number(expected.get(customer)) + amountMinor);
    const soon = () => new Date(shop.clock.now().getTime() + 5 * minute * 1000).toISOString();

    const moves: Record<string, (customer: string, amountMinor: number) => Promise<unknown>> = {
      grant: (customer, amountMinor) =>
        shop.adjust(amountMinor, { customer, expires_at: soon() }).then(() => count(customer, amountMinor)),
      debit: (customer, amountMinor) =>
        shop.adjust(-amountMinor, { customer }).then(() => count(customer, -amountMinor)),
      async expire() {
        await shop.pass(20, "expire_credit");
      },
      async topUp(customer, amountMinor) {
        const order = await shop.orderTopUp(3 * amountMinor, customer);
        await stripe.pay(await shop.openPage(order));
        count(customer, (await shop.call(api.refreshOrder, { params: { id: order.id } })).paid_minor);
        count(customer, -(await shop.refund(order, { currency: "EUR", amount_minor: amountMinor })).amount_minor);
      },
      async spend(customer, amountMinor) {
        const order = await shop.order({ customer, lines: [item(amountMinor)] });
        if (order.state === "pending") return shop.call(api.cancelOrder, { params: { id: order.id } });
        count(customer, -amountMinor);
        return count(customer, (await shop.refund(order, { currency: "EUR", amount_minor: 50 })).wallet_minor);
      },
    };
    const move = fc.tuple(
      fc.constantFrom(...Object.values(moves), moves.spend),
      fc.constantFrom(...customers),
      fc.integer({ min: 100, max: 900 }),
    );
    const queue = await fc.sample(move, { seed: 6, numRuns: 240 });
    // The clock jumps while calls are out, and a lease that lapsed would only add refusals.
    await shop.restart({ ...deployed, MAX_PENDING_ORDERS: "1000", LEASE_SECONDS: "600" });

    const outcomes = new Set<string>();
    const reads: number[] = [];
    const work = async () => {
      for (let next = queue.pop(); next; next = queue.pop()) {
        const [act, customer, amountMinor] = next;
        for (const outcome of Object.keys(await outcomesOf([Promise.resolve(act?.(customer, amountMinor))])))
          outcomes.add(outcome);
        const wallet = await shop.wallet(customer);
        if (wallet)
          reads.push(wallet.available_minor, wallet.reserved_minor, wallet.total_minor - wallet.reserved_minor);
      }
    };
    await Promise.all(times(10, work));
    await shop.pass(6 * minute, "expire_credit");

    expect(
      outcomes,
      shop.logs.find((line) => line.includes("outage")),
    ).toEqual(new Set(["done", "wallet_insufficient"]));
    expect(Math.min(...reads)).toBe(0);
    for (const customer of customers) {
      const [expired] = await shop.database.sql(
        `SELECT coalesce(sum(amount_minor), 0)::int AS minor FROM ledger_entries
         JOIN ledger_transactions AS header ON header.id = transaction_id AND header.type = 'credit_expiry'
         JOIN ledger_accounts AS account ON account.id = account_id JOIN customers ON customers.id = owner_id
         WHERE external_id = $1`,
        [customer],
      );
      expect((await shop.wallet(customer))?.total_minor).toBe(Number(expected.get(customer)) - Number(expired?.minor));
    }
    expect(await shop.findings()).toEqual([]);
  });

  test("refunds of one order at once never pass what it paid", async ({ shop, stripe }) => {
    const order = await shop.buy();
    const refunding = times(8, () => shop.refund(order, { currency: "EUR", amount_minor: 1500 }));

    expect(await outcomesOf(refunding)).toEqual({ done: 3, refund_too_large: 5 });
    expect(stripe.requests().filter(({ method, path }) => method === "POST" && path === "/v1/refunds")).toHaveLength(3);
  });
});
