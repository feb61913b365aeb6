import { once } from "node:events";
import { createServer } from "node:http";
import type { AddressInfo } from "node:net";
import { getRequestListener, type HttpBindings } from "@hono/node-server";
import { Hono } from "hono";
import { z } from "zod";
import { errorAnswer, toResponse } from "./api/errors.ts";
import type { Gateway } from "./api/gateway.ts";
import { decodeForm, decodeJson } from "./api/params.ts";
import { isV2, parseFields } from "./api/v2.ts";

/** Serves the given routes on loopback, and treats every other request as a call to Stripe's API. */
export async function listen(port: number, gateway: Gateway, routes: Hono[]) {
  const app = new Hono<{ Bindings: HttpBindings }>();
  for (const group of routes) app.route("/", group);
  app.all("*", async ({ req: request, env }) => {
    const { pathname: path, search } = new URL(request.url);
    const [query, body] = [search.slice(1), await request.text()];
    const params = isV2(path)
      ? { ...decodeForm(query), ...parseFields(z.looseObject({}), decodeJson(body)) }
      : decodeForm(`${query}&${body}`);
    const account = request.header("Stripe-Account") ?? request.header("Stripe-Context");
    const idempotencyKey = request.header("Idempotency-Key") ?? null;
    const call = { method: request.method, path, params, idempotencyKey, ...(account && { account }) };
    const answer = await gateway.answer(call, request.header("Authorization"));
    if (answer) return toResponse(answer);
    env.incoming.socket.destroy();
    return new Response(null);
  });
  app.onError((error) => toResponse(errorAnswer(error)));

  // The process is shared with the code under test, whose globals must stay as they are.
  const listener = getRequestListener(app.fetch, { overrideGlobalObjects: false });
  // The SDK reuses connections, and one closed for idleness at the wrong moment would be a fault nobody asked for.
  const server = createServer({ keepAliveTimeout: 0 }, (request, response) => void listener(request, response));
  await once(server.listen(port, "127.0.0.1"), "listening");

  return {
    port: (server.address() as AddressInfo).port,
    close: () =>
      new Promise<void>((resolve) => {
        server.close(() => resolve());
        server.closeAllConnections();
      }),
  };
}
