import { composeCore, createStripeClient, createLogger, openStore, type Clock, type Settings } from "@moneyspine/core";
import type { Fault, Simulator } from "@moneyspine/stripe-sim";
import pg from "pg";
import Stripe from "stripe";
import type { Dice } from "./dice.ts";

/** Decides when a statement, a call or a pause goes ahead. `pid` is the backend that a statement runs on. */
export type Gate = <T>(run: () => Promise<T>, pid?: number) => Promise<T>;

/** What can happen to a core during one step. */
export interface Fate {
  gate: Gate;
  /** Asked at every commit and every call to Stripe. */
  crash(point: string): "before" | "after" | undefined;
  stripeFault(request: string): Fault["as"] | undefined;
}

export const kindFate: Fate = { gate: (run) => run(), crash: () => undefined, stripeFault: () => undefined };

interface Parts {
  settings: Settings;
  stripe: Simulator;
  time: { milliseconds: number };
  dice: Dice;
  /** Takes what a healthy core never does. */
  complain: (complaint: string) => void;
}

export type Machine = Awaited<ReturnType<typeof startMachine>>;

/** What the core may log about a failure that is only an outage, or a refusal that it expects. */
const harmless = /^(ProviderOutage|Busy|Outage|Refusal)\b/;

/**
 * The real core, with every statement and every call to Stripe in our hands. Once it has crashed, none of them gets
 * through until `revive`, so its handlers of errors can do no more than a dead process could.
 */
export async function startMachine({ settings, stripe, time, dice, complain }: Parts) {
  const state = { fate: kindFate, crashed: false, inTransaction: false };

  function pass<T>(crashPoint: string | undefined, run: () => Promise<T>, pid?: number): Promise<T> {
    return state.fate.gate(async () => {
      const crash = !state.crashed && crashPoint && state.fate.crash(crashPoint);
      state.crashed ||= crash === "before";
      const result = state.crashed ? undefined : await run().finally(() => (state.crashed ||= crash === "after"));
      if (state.crashed) throw new Error("The core has crashed");
      return result as T;
    }, pid);
  }

  function intercept<T>(text: string, pid: number, run: () => Promise<T>): Promise<T> {
    const commits = text === "COMMIT" || (!state.inTransaction && /^\s*(insert|update|delete|with)/i.test(text));
    state.inTransaction = text.startsWith("BEGIN") || (state.inTransaction && text !== "COMMIT" && text !== "ROLLBACK");
    time.milliseconds += 1;
    // The server rolls back for a client that has gone.
    return text === "ROLLBACK" ? run() : pass(commits ? "a commit" : undefined, run, pid);
  }

  const http = Stripe.createNodeHttpClient();
  const httpClient: Stripe.HttpClient = {
    getClientName: () => "simulation",
    makeRequest(...request) {
      const [, , path, method] = request;
      const call = `${method} ${path.split("?")[0]}`;
      if (state.inTransaction && state.fate !== kindFate) complain(`${call} was sent inside a transaction`);
      return pass(call, async () => {
        const as = state.fate.stripeFault(call);
        if (as) stripe.fail({ method, path: "/", as });
        // Without its code, so that the SDK does not sleep on the wall clock and try again.
        return http.makeRequest(...request).catch(() => Promise.reject(new Error("The reply was lost")));
      });
    },
  };

  const clock: Clock = {
    now: () => new Date(time.milliseconds),
    sleep: (milliseconds) => state.fate.gate(async () => void (time.milliseconds += Math.ceil(milliseconds))),
  };
  const log = createLogger("warn", {
    write(line) {
      const { msg, error } = JSON.parse(line) as { msg: string; error?: { message: string; frames: string[] } };
      if (!state.crashed && !harmless.test(error?.message ?? ""))
        complain(`${msg}: ${error?.message} ${error?.frames[0]}`);
    },
  });
  const store = openStore(settings, { clock, random: dice.bytes, log, intercept });
  const client = createStripeClient(settings, clock, { httpClient, maxNetworkRetries: 0 });

  const worker = new pg.Client(settings.DATABASE_URL);
  await worker.connect();

  return {
    /** The Worker's connection. */
    worker: {
      query: <Row extends pg.QueryResultRow>(text: string, values: unknown[]) =>
        intercept(text, Number(Reflect.get(worker, "processID")), () => worker.query<Row>(text, values)),
      end: () => worker.end(),
    },
    core: await composeCore(store, settings, client),
    hasCrashed: () => state.crashed,
    /** The core keeps nothing in memory, so this is all that a restart comes to. */
    revive: (fate: Fate) => void Object.assign(state, { fate, crashed: false, inTransaction: false }),
  };
}
