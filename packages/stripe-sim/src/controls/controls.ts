import type Stripe from "stripe";
import { z } from "zod";
import type { Fault, Faults, Hold, HoldOptions } from "../api/faults.ts";
import type { Gateway, LoggedRequest } from "../api/gateway.ts";
import { parseParams } from "../api/params.ts";
import { throttleOptions, type Throttle } from "../api/throttle.ts";
import { currencyCode } from "../balance/currencies.ts";
import { decline, finishDelayed, finishSessionCapture, pay, type PayOptions } from "../checkout/controls.ts";
import type { Courier, DeliverOptions } from "../webhooks/courier.ts";
import { setEndpoint } from "../webhooks/endpoints.ts";
import { delay, drop, forget, pendingEvents } from "../webhooks/outbox.ts";
import type { Delivery } from "../webhooks/send.ts";
import type { Endpoint } from "../world/state.ts";
import { all, daySeconds, type Act, type World } from "../world/world.ts";
import { billingControls } from "./billing.ts";
import { connectControls } from "./connect.ts";
import { toMethods, type Methods } from "./control.ts";
import { moneyControls } from "./money.ts";
import { platformControls } from "./platform.ts";

type Session = Stripe.Checkout.Session;

/** The controls that are nothing but a rule. */
export const ruleControls = { ...moneyControls, ...connectControls, ...billingControls, ...platformControls };

/**
 * What a test can make Stripe, the buyer and the network do. Each change is made before the call returns, and
 * everything returned is a copy. In `types`, `*` stands for any text, and no list means every type.
 */
export interface Controls extends Methods<typeof ruleControls> {
  /** The base clock plus everything advanced so far. */
  now(): Date;
  /** Moves the clock and runs what fell due. With `autoDeliver`, resolves when the due webhooks are answered. */
  advance(seconds: number): Promise<void>;
  /** Sets how many euro cents one of Stripe's units of a currency settles as, from now on. */
  setExchangeRate(currency: string, rate: number): void;

  /** The buyer pays. Does not wait for webhooks; `deliver` does. */
  pay(sessionId: string, options?: PayOptions): Promise<Session>;
  /** The buyer's card is declined. The session stays open. */
  decline(sessionId: string): Promise<Session>;
  /** The bank answers a delayed payment. */
  finishDelayed(sessionId: string, outcome: "succeeded" | "failed"): Promise<Session>;
  /** Gives a charge paid with `deferCapture` its balance transaction. */
  finishCapture(sessionId: string): Promise<Session>;

  /** Adds a webhook endpoint, in place of any with the same URL and `connect`. Throws unless the URL is on loopback. */
  setEndpoint(endpoint: Endpoint): void;
  /** Removes every endpoint. Pending events wait for the next one. */
  clearEndpoints(): void;
  /** Every event so far, oldest first. */
  events(): Stripe.Event[];
  /** The events that are still to be delivered, oldest first. */
  pending(): Stripe.Event[];
  /**
   * Sends the pending events now, those awaiting a retry included and delayed ones not. Also waits for automatic
   * deliveries that are under way, which are not in the result.
   */
  deliver(options?: DeliverOptions): Promise<Delivery[]>;
  /** Sends an event to every endpoint again, whatever became of it. */
  resend(eventId: string): Promise<Delivery[]>;
  /** Never delivers the pending events. They stay in `events.list`, as not successfully delivered. */
  drop(types?: readonly string[]): void;
  /** Removes the pending events altogether, as if they had never been generated. */
  forget(types?: readonly string[]): void;
  /** Keeps the pending events back until the clock has moved this far. */
  delay(seconds: number, types?: readonly string[]): void;

  /** Makes the next matching API requests go wrong. */
  fail(fault: Fault): void;
  /** Removes the faults that are not used up. Holds stay. */
  clearFaults(): void;
  /** Stops the next matching API request until it is released. */
  hold(options: HoldOptions): Hold;
  /** Sets the API's rate limits and its latency, in place of any set before. */
  throttle(limits: Throttle): void;
  /** The API requests since the start, oldest first. */
  requests(): LoggedRequest[];
}

export const duration = z.strictObject({
  seconds: z
    .number()
    .min(0)
    .max(36_500 * daySeconds),
});

export const exchangeRate = z.strictObject({ currency: currencyCode, rate: z.number().positive() });

interface Parts {
  act: Act;
  now: () => Date;
  courier: Courier;
  faults: Faults;
  gateway: Gateway;
}

export function createControls({ act, now, courier, faults, gateway }: Parts): Controls {
  const copyOf = <Result>(rule: (world: World) => Result) => structuredClone(act(rule));
  return {
    ...toMethods(act, ruleControls),
    now,
    async advance(seconds) {
      act(({ state }) => (state.offsetSeconds += parseParams(duration, { seconds }).seconds));
      await courier.flush();
    },
    setExchangeRate(currency, rate) {
      const parsed = parseParams(exchangeRate, { currency, rate });
      act(({ state }) => (state.exchangeRates[parsed.currency] = parsed.rate));
    },

    pay: async (sessionId, options) => copyOf((world) => pay(world, sessionId, options)),
    decline: async (sessionId) => copyOf((world) => decline(world, sessionId)),
    finishDelayed: async (sessionId, outcome) => copyOf((world) => finishDelayed(world, sessionId, outcome)),
    finishCapture: async (sessionId) => copyOf((world) => finishSessionCapture(world, sessionId)),

    setEndpoint: (endpoint) => act((world) => setEndpoint(world, endpoint)),
    clearEndpoints: () => void act(({ state }) => (state.endpoints = [])),
    events: () => copyOf((world) => all(world, "event")),
    pending: () => copyOf(pendingEvents),
    deliver: (options) => courier.deliver(options),
    resend: (eventId) => courier.resend(eventId),
    drop: (types) => act((world) => drop(world, types)),
    forget: (types) => act((world) => forget(world, types)),
    delay: (seconds, types) => act((world) => delay(world, parseParams(duration, { seconds }).seconds, types)),

    fail: (fault) => faults.fail(fault),
    clearFaults: () => faults.clear(),
    hold: (options) => faults.hold(options),
    throttle: (limits) => gateway.throttle(parseParams(throttleOptions, limits)),
    requests: gateway.requests,
  };
}
