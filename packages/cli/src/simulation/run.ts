import { createHash } from "node:crypto";
import { faultNames } from "@moneyspine/stripe-sim";
import { actorOn, attempt } from "./actor.ts";
import { openShop } from "./catalogue.ts";
import { judge } from "./judge.ts";
import { kindFate, type Fate, type Gate } from "./machine.ts";
import { race } from "./race.ts";
import { judgeImport } from "./second-books.ts";
import { settle } from "./settle.ts";
import { bankTransferSteps } from "./steps/bank-transfers.ts";
import { booksSteps } from "./steps/books.ts";
import { buyingSteps } from "./steps/buying.ts";
import { customerSteps } from "./steps/customers.ts";
import { collectEvents, eventSteps } from "./steps/events.ts";
import { moneyBackSteps } from "./steps/money-back.ts";
import { operationSteps } from "./steps/operations.ts";
import { pricingSteps } from "./steps/pricing.ts";
import { restoreStep, restoreSteps } from "./steps/restore.ts";
import { sellerSteps } from "./steps/sellers.ts";
import { subscriptionSteps } from "./steps/subscriptions.ts";
import { openWorld, type World, type Actor } from "./world.ts";

export interface Outcome {
  seed: number;
  faults: string[];
  /** Of the trace and the ledger. The same seed gives the same one. */
  fingerprint: string;
  tally: Record<"crashes" | "stripe_faults" | "races" | "ledger_transactions", number>;
  trace: string[];
}

const steps = Object.entries({
  ...buyingSteps,
  ...pricingSteps,
  ...moneyBackSteps,
  ...bankTransferSteps,
  ...sellerSteps,
  ...subscriptionSteps,
  ...customerSteps,
  ...eventSteps,
  ...operationSteps,
  ...booksSteps,
  ...restoreSteps,
});

/** Each step as often as its weight says, to a tenth. */
const deck = steps.flatMap(([name, [weight, step]]) =>
  Array.from({ length: Math.round(weight * 10) }, () => ({ name, step })),
);

/** Runs one seed on two empty, migrated databases. The second is for an import of what the run did at Stripe. */
export async function runSeed(
  [databaseUrl, secondUrl]: [string, string],
  seed: number,
  stepCount: number,
): Promise<Outcome> {
  const world = await openWorld(databaseUrl, seed);
  const { dice, machines, trace, complaints } = world;
  const tally = { crashes: 0, stripe_faults: 0, races: 0, ledger_transactions: 0 };
  const operator = actorOn(world, machines[0], dice.fork(), 0);
  try {
    await openShop(operator);
    trace.length = 0;
    for (let index = 1; index <= stepCount && complaints.length === 0; index++) await takeStep(world, index, tally);
    if (complaints.length === 0) await settle(operator);
    if (complaints.length === 0) complaints.push(...(await judge(operator)));
    if (complaints.length === 0) complaints.push(...(await judgeImport(world, secondUrl)));
  } catch (error) {
    complaints.push(`The run ended in ${error instanceof Error ? error.stack : String(error)}`);
  }
  const ledger = await world.sql(
    "SELECT string_agg(entry::text, '' ORDER BY leg) FROM ledger_entries AS entry GROUP BY transaction_id ORDER BY transaction_id",
  );
  await world.close();
  const fingerprint = createHash("sha256")
    .update(JSON.stringify([trace, ledger]))
    .digest("hex")
    .slice(0, 16);
  return { seed, faults: complaints, fingerprint, tally: { ...tally, ledger_transactions: ledger.length }, trace };
}

async function takeStep(world: World, index: number, tally: Outcome["tally"]): Promise<void> {
  const { dice, machines } = world;
  const first = dice.pick(deck);
  const drawn = dice.chance(0.2) ? [first, dice.chance(0.4) ? first : dice.pick(deck)] : [first];
  const taken = drawn.some(({ name }) => name === restoreStep) ? [first] : drawn;
  const focus = dice.between(0, 1_000_000);
  world.time.milliseconds += 1000;
  world.trace.push(
    `${index}. ${new Date(world.time.milliseconds).toISOString()} ${taken.map(({ name }) => name).join(" || ")}`,
  );

  const works = taken.map(({ step }, position) => {
    const actor = actorOn(world, machines[position === 0 ? 0 : 1], dice.fork(), focus);
    return async (gate: Gate) => {
      actor.machine.revive({ ...misfortune(actor, tally), gate });
      await attempt(actor, step);
      actor.machine.revive(kindFate);
    };
  });
  if (works.length > 1) tally.races += 1;
  await (works.length > 1 ? race(world, dice.fork(), works) : works[0]?.(kindFate.gate));
  collectEvents(world, dice.chance(0.04));
}

const movesMoney = /^POST .*\/(refunds|transfers|reversals|payment_intents)$/;

/**
 * In a bad step anything can go wrong, and a write more often than a read. A call that moves money can in every step,
 * because a bad step seldom gets past the reads that come before it.
 */
function misfortune({ dice, note }: Actor, tally: Outcome["tally"]): Omit<Fate, "gate"> {
  const isBadStep = dice.chance(0.3);
  const strikes = (point: string, chances: { write: number; other: number }) =>
    isBadStep
      ? dice.chance(point.startsWith("POST") ? chances.write : chances.other)
      : movesMoney.test(point) && dice.chance(chances.write / 2);
  return {
    crash(point) {
      if (!strikes(point, { write: 0.25, other: 0.04 })) return undefined;
      const when = dice.pick(["before", "after"]);
      tally.crashes += 1;
      note(`CRASH ${when} ${point}`);
      return when;
    },
    stripeFault(request) {
      if (!strikes(request, { write: 0.5, other: 0.12 })) return undefined;
      const as = dice.pick(faultNames);
      tally.stripe_faults += 1;
      note(`FAULT ${as} on ${request}`);
      return as;
    },
  };
}
