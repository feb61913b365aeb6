import { randomUUID } from "node:crypto";
import { createFaults } from "./api/faults.ts";
import { createGateway } from "./api/gateway.ts";
import { parseParams } from "./api/params.ts";
import { createControls, type Controls } from "./controls/controls.ts";
import { controlRoutes } from "./controls/routes.ts";
import { pageRoutes } from "./pages/routes.ts";
import { listen } from "./server.ts";
import { configure, settingsChanges } from "./settings/configure.ts";
import type { Settings } from "./settings/settings.ts";
import { createCourier } from "./webhooks/courier.ts";
import { runDue } from "./world/due.ts";
import { newId } from "./world/random.ts";
import { loadState, stateSaver } from "./world/state-file.ts";
import type { Act, World } from "./world/world.ts";

/** A setting that is left out is the one in the state file, or else that of a new Stripe account. */
export interface SimulatorOptions extends Partial<Settings> {
  /** The only key that is accepted. One that starts with `sk_live_` or `rk_live_` makes the account live. */
  secretKey: string;
  /** Defaults to any free port. */
  port?: number;
  /** Defaults to the one in the state file, or else a new one. */
  accountId?: string;
  /** Where to keep the state between runs. */
  stateFile?: string;
  /** The base clock, to which `advance` adds. Defaults to the wall clock. */
  now?: () => Date;
  /** Makes ids and shuffles repeatable. */
  seed?: string | number;
  /** Whether webhooks are sent without a call to `deliver`. Defaults to true. */
  autoDeliver?: boolean;
}

/** A running simulator. */
export interface Simulator extends Controls {
  url: string;
  port: number;
  accountId: string;
  /** Cuts every connection, stops delivering and saves the state. */
  close(): Promise<void>;
}

const tickMilliseconds = 1000;

/**
 * Starts an offline Stripe on 127.0.0.1.
 *
 * @example
 * const simulator = await startSimulator({ secretKey: "sk_test_example" });
 * const stripe = new Stripe("sk_test_example", { host: "127.0.0.1", port: simulator.port, protocol: "http" });
 * const session = await stripe.v1.checkout.sessions.create(params);
 * await simulator.pay(session.id);
 * await simulator.close();
 */
export async function startSimulator(options: SimulatorOptions): Promise<Simulator> {
  const { secretKey, stateFile, now: baseNow = () => new Date(), autoDeliver = true } = options;
  // Not saved, so that a run which was killed before its last save does not hand out the same ids again.
  const seed = String(options.seed ?? randomUUID());
  const livemode = /^[sr]k_live_/.test(secretKey);
  const state = loadState(stateFile);
  state.accountId = options.accountId ?? (state.accountId || newId({ state, seed }, "acct"));
  configure({ state }, parseParams(settingsChanges, options));
  const saver = stateSaver(stateFile, state);
  saver.save();

  let origin = "";
  let closed = false;
  let nextTurn: NodeJS.Immediate | undefined;

  const now = () => new Date(baseNow().getTime() + state.offsetSeconds * 1000);

  function present(): World {
    const world = { state, now: Math.floor(now().getTime() / 1000), livemode, seed, origin };
    runDue(world);
    return world;
  }

  const act: Act = (rule) => {
    if (!closed) {
      saver.saveSoon();
      // A turn later, so that a caller can still drop or delay the events that it has just caused.
      if (autoDeliver) nextTurn ??= setImmediate(tick);
    }
    return rule(present());
  };

  function tick(): void {
    clearImmediate(nextTurn);
    nextTurn = undefined;
    courier.startDue(present());
  }

  const faults = createFaults();
  const gateway = createGateway(act, secretKey, faults);
  const courier = createCourier(act, autoDeliver);
  const controls = createControls({ act, now, courier, faults, gateway });
  const server = await listen(options.port ?? 0, gateway, [
    controlRoutes(act, controls, secretKey),
    pageRoutes(act, courier),
  ]);
  origin = `http://127.0.0.1:${server.port}`;
  const ticker = autoDeliver ? setInterval(tick, tickMilliseconds).unref() : undefined;

  return {
    ...controls,
    url: origin,
    port: server.port,
    accountId: state.accountId,
    async close() {
      if (closed) return;
      closed = true;
      clearInterval(ticker);
      clearImmediate(nextTurn);
      courier.close();
      await server.close();
      saver.save();
    },
  };
}
