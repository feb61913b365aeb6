import { Hono } from "hono";
import { z } from "zod";
import { refuseStranger } from "../api/authenticate.ts";
import { toResponse } from "../api/errors.ts";
import { faultNames } from "../api/faults.ts";
import { decodeJson, parseParams } from "../api/params.ts";
import { noParams } from "../api/route.ts";
import { throttleOptions } from "../api/throttle.ts";
import { payOptions } from "../checkout/controls.ts";
import { deliverOptions } from "../webhooks/courier.ts";
import { endpointOptions } from "../webhooks/endpoints.ts";
import type { Act } from "../world/world.ts";
import { runControl } from "./control.ts";
import { duration, exchangeRate, ruleControls, type Controls } from "./controls.ts";

const session = z.strictObject({ sessionId: z.string() });
const ofTypes = z.strictObject({ types: z.array(z.string()).optional() });
const fault = z.strictObject({
  method: z.string(),
  path: z.string(),
  times: z.int().positive().optional(),
  as: z.enum(faultNames),
});

/** Each control at `/_sim/<its name>`, with its arguments as the fields of one JSON object. */
export function controlRoutes(act: Act, controls: Controls, secretKey: string) {
  const app = new Hono();

  function offer<Schema extends z.ZodType>(name: string, schema: Schema, run: (body: z.output<Schema>) => unknown) {
    app.post(`/_sim/${name}`, async ({ req: request }) => {
      const refusal = refuseStranger(secretKey, request.header("Authorization"));
      if (refusal) return toResponse(refusal);
      return Response.json((await run(parseParams(schema, decodeJson(await request.text())))) ?? {});
    });
  }

  offer("now", noParams, () => ({ now: controls.now() }));
  offer("advance", duration, ({ seconds }) => controls.advance(seconds).then(() => ({ now: controls.now() })));
  offer("setExchangeRate", exchangeRate, ({ currency, rate }) => controls.setExchangeRate(currency, rate));

  offer("pay", payOptions.extend(session.shape), ({ sessionId, ...options }) => controls.pay(sessionId, options));
  offer("decline", session, ({ sessionId }) => controls.decline(sessionId));
  offer("finishDelayed", session.extend({ outcome: z.enum(["succeeded", "failed"]) }), ({ sessionId, outcome }) =>
    controls.finishDelayed(sessionId, outcome),
  );
  offer("finishCapture", session, ({ sessionId }) => controls.finishCapture(sessionId));

  offer("setEndpoint", endpointOptions, (endpoint) => controls.setEndpoint(endpoint));
  offer("clearEndpoints", noParams, () => controls.clearEndpoints());
  offer("events", noParams, () => controls.events());
  offer("pending", noParams, () => controls.pending());
  offer("deliver", deliverOptions, (options) => controls.deliver(options));
  offer("resend", z.strictObject({ eventId: z.string() }), ({ eventId }) => controls.resend(eventId));
  offer("drop", ofTypes, ({ types }) => controls.drop(types));
  offer("forget", ofTypes, ({ types }) => controls.forget(types));
  offer("delay", duration.extend(ofTypes.shape), ({ seconds, types }) => controls.delay(seconds, types));

  offer("fail", fault, (options) => controls.fail(options));
  offer("clearFaults", noParams, () => controls.clearFaults());
  offer("throttle", throttleOptions, (limits) => controls.throttle(limits));
  offer("requests", noParams, () => controls.requests());

  for (const [name, control] of Object.entries(ruleControls)) {
    offer(name, z.unknown(), (body) => runControl(act, control, body));
  }
  return app;
}
