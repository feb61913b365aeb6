import { Refusal, type ErrorCode } from "@moneyspine/contract";
import * as api from "@moneyspine/contract/api";
import type { Endpoint } from "@moneyspine/contract/api";
import { z } from "zod";
import { one } from "../platform/database/pool.ts";
import { answer, hasAnswer } from "../platform/http/idempotency.ts";
import { validate } from "../platform/http/input.ts";
import type { Call, Route } from "../platform/http/route.ts";
import { readsOnly } from "../stripe/read-only.ts";
import type { Runtime } from "../stripe/runtime.ts";
import { actorOf, type Operator } from "./access/operators.ts";
import { formats } from "./view/formats.ts";

export interface Input {
  params?: object;
  query?: object;
  body?: object;
}

/** What a page or an action works with: the person, the database, and the API's own handlers. */
export interface Desk extends Runtime, ReturnType<typeof formats> {
  operator: Operator;
  formToken: string;
  /** Calls a handler that changes nothing. */
  ask: <E extends Endpoint>(endpoint: E, input?: Input) => Promise<z.output<E["response"]>>;
  /** Calls a handler under an idempotency key, so that a form which is sent twice acts once. Returns its JSON. */
  perform: (endpoint: Endpoint, input: Input, key: string) => Promise<unknown>;
  /** Whether a call under the key has been answered, so that a repeat would only get that answer. */
  hasAnswer: (endpoint: Endpoint, key: string) => Promise<boolean>;
}

/** An order as `ask` returns it. */
export type OrderView = z.output<typeof api.Order>;

export type ConsoleEnv = { Variables: { desk: Desk } };

export function openDesk(runtime: Runtime, routes: readonly Route[], operator: Operator, formToken: string): Desk {
  function prepare(endpoint: Endpoint, input: Input, idempotencyKey?: string): [Route, Call] {
    const part = (name: keyof Input) => validate(endpoint[name] ?? z.strictObject({}), input[name] ?? {}, name);
    // A body that names its actor is audited as the caller and then that name.
    const caller = input.body && "actor" in input.body ? "console" : actorOf(operator);
    const call = {
      params: part("params"),
      query: part("query"),
      body: part("body"),
      caller,
      holder: undefined,
      idempotencyKey,
    };
    return [one(routes.filter((route) => route.endpoint === endpoint)), call];
  }

  return {
    ...runtime,
    ...formats(runtime.settings.BUSINESS_TIME_ZONE),
    operator,
    formToken,
    async ask<E extends Endpoint>(endpoint: E, input: Input = {}) {
      const [route, call] = prepare(endpoint, input);
      const result = await (route.atomic ? runtime.transact((tx) => route.handle(tx, call)) : route.handle(call));
      return result as z.output<E["response"]>;
    },
    async perform(endpoint, input, key) {
      const [route, call] = prepare(endpoint, input, key);
      // Such an action commits its row first, and another core would then make the call that was refused here.
      if (runtime.stripe.neverWrites && !route.atomic && endpoint !== api.closeBooks && !(await readsOnly(runtime.db)))
        throw new Refusal(
          "read_only",
          "The console of `moneyspine import` only reads from Stripe. Use that of `moneyspine serve`.",
        );
      const { status, body } = await answer(runtime, route, call);
      const json: unknown = JSON.parse(String(body));
      if (status < 400) return json;
      const { code, detail, errors } = api.Problem.parse(json);
      throw new Refusal(code as ErrorCode, detail, errors);
    },
    hasAnswer: (endpoint, key) => hasAnswer(runtime.db, [actorOf(operator), "console"], endpoint.name, key),
  };
}
