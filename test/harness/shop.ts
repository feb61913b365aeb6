import { randomUUID } from "node:crypto";
import { apiCaller, ApiProblem } from "@moneyspine/cli/api-caller";
import type { AccountType } from "@moneyspine/contract";
import * as api from "@moneyspine/contract/api";
import { onTestFinished } from "vitest";
import type { z } from "zod";
import { day } from "./core.ts";
import { test as withDatabases } from "./database.ts";
import { shopOrigin, startSharedEdge } from "./edge.ts";
import { startSystem, type Earlier, type System } from "./system.ts";

export type Order = z.input<typeof api.Order>;
export type OrderRequest = Partial<z.input<typeof api.createOrder.body>>;
export type Shop = ReturnType<typeof asShop>;

export const returnUrls = { success_url: `${shopOrigin}/thanks` };

/** An inline line of this price. */
export const item = (amountMinor: number) => ({ sku: "item", name: "Item", unit_amount_minor: amountMinor });

export const eur = (amountMinor: number) => [{ currency: "EUR", unit_amount_minor: amountMinor }];

export const times = <T>(count: number, make: (index: number) => T) => Array.from({ length: count }, (_, i) => make(i));

export const sessionOf = (order: { payment_url: string | null }) => String(order.payment_url?.match(/cs_\w+/));

export const chargeOf = (order: Order) => String(order.payments[0]?.provider_charge_id);

/** What an `ApiProblem` holds when a call is refused with this code, naming these fields. */
export const refused = (code: string, ...fields: string[]) => ({ code, ...(fields.length > 0 && { fields }) });

/** Counts how calls made at once came out: `done`, or the code that each was refused with. */
export async function outcomesOf(calls: Promise<unknown>[]): Promise<Record<string, number>> {
  const codeOf = (error: unknown) => (error instanceof ApiProblem ? error.code : String(error));
  const outcomes = await Promise.all(calls.map((call) => call.then(() => "done", codeOf)));
  return Object.fromEntries([...Map.groupBy(outcomes, String)].map(([outcome, all]) => [outcome, all.length]));
}

/** The steps that most stories share, each through the public API. */
function asShop(system: System) {
  const call = apiCaller(system.edge.coreUrl, system.apiKey);
  const connectedAccounts = new Map<string, { id: string }>();
  const holding = (token: string) => apiCaller(system.edge.url, token);
  const order = (request: OrderRequest = {}) =>
    call(api.createOrder, { body: { customer: "buyer", currency: "EUR", lines: [item(5000)], ...request } });
  const read = ({ id }: { id: string }) => call(api.getOrder, { params: { id } });
  const openPage = async ({ id }: { id: string }, body = returnUrls) =>
    sessionOf(await call(api.payOrder, { params: { id }, body }));

  /** Places an order, by default of 50.00 EUR, and opens its payment page. */
  async function checkOut(request?: OrderRequest) {
    const placed = await order(request);
    return { order: placed, session: await openPage(placed) };
  }

  async function pay(placed: { id: string; state: string }): Promise<Order> {
    if (placed.state === "pending") await system.stripe.pay(await openPage(placed));
    await system.stripe.deliver();
    return read(placed);
  }

  return {
    ...system,
    call,
    order,
    read,
    openPage,
    checkOut,
    state: async (placed: { id: string }) => (await read(placed)).state,

    /** Orders, pays and delivers Stripe's events. */
    buy: async (request?: OrderRequest) => pay(await order(request)),

    /** Puts a product on sale at 20.00 EUR, with this many in stock. */
    async stock(sku: string, onHand: number): Promise<void> {
      await call(api.publishProduct, { params: { sku }, body: { name: sku, prices: eur(2000) } });
      await call(api.setStock, { params: { sku }, body: { on_hand: onHand } });
    },

    /** Debits less credits of each type of account that is not at zero. */
    async balances(currency = "EUR"): Promise<Partial<Record<AccountType, number>>> {
      const { currencies } = await call(api.getTrialBalance);
      const accounts = currencies.find((books) => books.currency === currency)?.accounts ?? [];
      const net = accounts.map(({ type, debit_minor, credit_minor }) => [type, debit_minor - credit_minor] as const);
      return Object.fromEntries(net.filter(([, amountMinor]) => amountMinor !== 0));
    },

    /** The kinds of the open notices, oldest first. A test that has no endpoint is not told so each time. */
    async notices() {
      const { data } = await call(api.listNotices, { query: { limit: 100 } });
      return data.flatMap(({ kind }) => (kind === "fulfilment_unsent" ? [] : kind)).toReversed();
    },

    refund: ({ id }: { id: string }, body: z.input<typeof api.refundOrder.body> = {}) =>
      call(api.refundOrder, { params: { id }, body }),

    /** A seller at 10% commission, whose Stripe account is ready. Returns that account's id. */
    async seller(
      id: string,
      { country = "DE", ...terms }: Partial<z.input<typeof api.saveSeller.body>> & { country?: string } = {},
    ): Promise<string> {
      const account = connectedAccounts.get(id) ?? system.stripe.createConnectedAccount({ country });
      connectedAccounts.set(id, account);
      await call(api.saveSeller, {
        params: { external_id: id },
        body: { commission_percent: "10", stripe_account_id: account.id, ...terms },
      });
      return account.id;
    },

    /** Publishes a plan of 30 days whose tier is its SKU, and whose rank is its price. */
    plan: (sku: string, priceMinor: number, terms: Partial<z.input<typeof api.planTerms>> = {}) =>
      call(api.publishProduct, {
        params: { sku },
        body: {
          kind: "plan",
          name: sku,
          prices: eur(priceMinor),
          plan: { tier: sku, rank: priceMinor, duration_days: 30, ...terms },
        },
      }),

    entitlement: (customer = "buyer") => call(api.getEntitlement, { params: { external_id: customer } }),

    /** Whole days from now until the entitlement ends. */
    async daysLeft(customer = "buyer"): Promise<number> {
      const { ends_at: endsAt } = await call(api.getEntitlement, { params: { external_id: customer } });
      return endsAt === null ? 0 : Math.round((Date.parse(endsAt) - system.clock.now().getTime()) / (day * 1000));
    },

    /** Gives a customer credit, or takes it. */
    adjust: (
      amountMinor: number,
      { customer = "buyer", ...terms }: Partial<z.input<typeof api.adjustWallet.body>> & { customer?: string } = {},
    ) =>
      call(api.adjustWallet, {
        params: { external_id: customer },
        body: { currency: "EUR", amount_minor: amountMinor, actor: "support", reason: "Test", ...terms },
        idempotencyKey: randomUUID(),
      }),

    wallet: async (customer = "buyer") => (await call(api.listWallets, { params: { external_id: customer } })).data[0],

    /** Places an order for credit, within wide limits. */
    async orderTopUp(amountMinor: number, customer = "buyer") {
      await call(api.setTopUpLimits, {
        params: { currency: "EUR" },
        body: { minimum_minor: 100, maximum_minor: 100_000, daily_minor: 10_000_000 },
      });
      return call(api.createTopUp, {
        params: { external_id: customer },
        body: { currency: "EUR", amount_minor: amountMinor },
      });
    },

    pay,

    /** What `reconcile` and `check` find wrong. */
    async findings(): Promise<string[]> {
      const { report } = await call(api.reconcile);
      const { checks } = await call(api.checkBooks);
      return [
        ...(report?.breaks.map(
          (found) => `${found.kind} ${found.object_id} ${found.amount_minor}: ${found.detail}`,
        ) ?? ["unfinished"]),
        ...(report?.in_transit.map((part) => `in transit ${part.amount_minor}`) ?? []),
        ...checks.flatMap(({ name, faults }) => faults.map(({ subject, detail }) => `${name} ${subject}: ${detail}`)),
      ];
    },

    holding,

    /** Calls the Worker as a signed-in customer's browser does. */
    async browser(customer: string) {
      const { token } = await call(api.createCustomerToken, { params: { external_id: customer } });
      return holding(token);
    },
  };
}

/** A shop with a Worker of its own, on another PostgreSQL or from an earlier release's data. It ends with the test. */
export async function openShopOn(clusterUrl: string | undefined, earlier?: Earlier): Promise<Shop> {
  const edge = await startSharedEdge(clusterUrl);
  onTestFinished(() => edge.close());
  const system = await startSystem(edge, "sk_test_shop", earlier);
  onTestFinished(() => system.close());
  return asShop(system);
}

export const test = withDatabases
  .extend("edge", { scope: "worker" }, async ({}, { onCleanup }) => {
    const edge = await startSharedEdge();
    onCleanup(() => edge.close());
    return edge;
  })
  .extend("stripeKey", "sk_test_shop")
  .extend("shop", async ({ edge, stripeKey }, { onCleanup }) => {
    const system = await startSystem(edge, stripeKey);
    onCleanup(() => system.close());
    return asShop(system);
  })
  .extend("stripe", ({ shop }) => shop.stripe);
