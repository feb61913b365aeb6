import { coreSettings, createApiKey, permissions, readSettings } from "@moneyspine/core";
import { allPermissions, startSimulator } from "@moneyspine/stripe-sim";
import pg from "pg";
import Stripe from "stripe";
import { diceFrom, type Dice } from "./dice.ts";
import { startMachine, type Machine } from "./machine.ts";

export type World = Awaited<ReturnType<typeof startParts>> & {
  /** Requests that got no answer, or whose answer the shop pretends to have missed. It sends them again under their keys. */
  unanswered: ((actor: Actor) => Promise<unknown>)[];
};

/** Somebody who takes one step, on one core. */
export interface Actor {
  world: World;
  machine: Machine;
  dice: Dice;
  /** The customer whom this step is about. Two actors in a race share theirs, so that they get in each other's way. */
  customer: string;
  /** Chooses among rows, mostly the last ones, and in a race the same one as the other actor. */
  choose: <Item>(items: readonly Item[]) => Item;
  note: (line: string) => void;
}

export const shopUrl = "https://shop.example.com";

/** The key has only the permissions that the manual lists, which proves that list whole. */
export const neverNeeded = allPermissions.filter((id) => !permissions.some(({ ids }) => ids.includes(id)));

const startsAt = Date.parse("2030-01-20T09:00:00Z");

/** A database, a Stripe and two cores of one seed's own, on one clock, under settings that the seed chooses. */
export async function openWorld(databaseUrl: string, seed: number): Promise<World> {
  return { ...(await startParts(databaseUrl, seed)), unanswered: [] };
}

async function startParts(databaseUrl: string, seed: number) {
  const dice = diceFrom(String(seed));
  const time = { milliseconds: startsAt };
  const stripe = await startSimulator({
    secretKey: "sk_test_simulation",
    seed,
    now: () => new Date(time.milliseconds),
    autoDeliver: false,
    deniedPermissions: neverNeeded,
  });
  // Stripe keeps a connected account's events only for an endpoint that takes them. Nothing is ever sent to this one.
  stripe.setEndpoint({ url: `${stripe.url}/unused`, secret: "whsec_unused", connect: true });
  const settings = readSettings(coreSettings, {
    DATABASE_URL: databaseUrl,
    STRIPE_SECRET_KEY: "sk_test_simulation",
    STRIPE_API_URL: stripe.url,
    APP_DATA_ENCRYPTION_KEY: dice.bytes(32).toString("base64"),
    RETURN_URL_ORIGINS: shopUrl,
    // A seed repeats only if each core does one thing at a time.
    JOB_CONCURRENCY: "1",
    TRANSACTION_ISOLATION: dice.chance(0.2) ? "serializable" : "read_committed",
    UNAPPLIED_PAYMENTS: dice.pick(["refund", "wallet", "operator"]),
    REFUND_KEEPS_FEE: dice.pick(["true", "false"]),
    WALLET_ON_SELLER_GOODS: dice.pick(["true", "false"]),
    SELLER_HOLD_DAYS: dice.pick(["0", "0", "1"]),
    ORDER_EXPIRY_SECONDS: dice.pick(["1800", "36000"]),
    // These seeds also issue invoices.
    DEFER_REVENUE: String(seed % 2 === 0),
  });
  const complaints: string[] = [];
  const complain = (complaint: string) => void complaints.push(complaint);
  const start = () => startMachine({ settings, stripe, time, dice: dice.fork(), complain });
  const machines = [await start(), await start()] as const;
  const { core } = machines[0];
  const { secret: apiKey } = await core.transact((tx) =>
    createApiKey(tx, dice.bytes, { name: "shop", scopes: ["all"] }, "cli:simulate"),
  );
  const observer = new pg.Pool({ connectionString: databaseUrl, max: 2 });

  return {
    dice,
    time,
    stripe,
    settings,
    machines,
    apiKey,
    complaints,
    complain,
    trace: [] as string[],
    /** Events that Stripe has sent and that have not been answered with 200. */
    inFlight: [] as Stripe.Event[],

    /** What only the outside knows. */
    outside: {
      pages: [] as string[],
      foreignCharges: [] as string[],
      /** The orders that a restore has taken from the database. */
      lostOrders: [] as string[],
      /** The reports as they stood when the books were closed through each day. */
      filedReports: new Map<string, string[]>(),
      keysByRoute: new Map<string, number>(),
    },
    /** Looks at the database from outside the cores. */
    sql: async <Row extends pg.QueryResultRow = Record<string, string>>(text: string, values?: unknown[]) =>
      (await observer.query<Row>(text, values)).rows,
    async close(): Promise<void> {
      await Promise.all([
        observer.end(),
        stripe.close(),
        ...machines.flatMap((machine) => [machine.core.close(), machine.worker.end()]),
      ]);
    },
  };
}
