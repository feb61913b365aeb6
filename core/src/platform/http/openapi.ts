import { OpenAPIHono, type RouteConfig } from "@hono/zod-openapi";
import { problemMediaType, webhookEventTypes } from "@moneyspine/contract";
import { needsToken, Problem, webhookBody, type Endpoint } from "@moneyspine/contract/api";
import { z } from "zod";
import { idempotencyKeyHeader } from "./input.ts";

const json = (schema: z.ZodType) => ({ "application/json": { schema } });

function operation(endpoint: Endpoint): RouteConfig {
  const { name, method, path, summary, access, params, query, body } = endpoint;
  return {
    operationId: name,
    method,
    path,
    summary,
    tags: [needsToken(access) ? "browser" : (access.split(":")[0] ?? access)],
    security: [needsToken(access) ? { [access === "token" ? "buyerToken" : "sellerToken"]: [] } : { apiKey: [access] }],
    request: {
      params,
      query,
      headers: method === "post" ? z.object({ "Idempotency-Key": idempotencyKeyHeader.optional() }) : undefined,
      body: body && { required: !body.safeParse({}).success, content: json(body) },
    },
    responses: {
      [endpoint.status ?? 200]: {
        description: "Done",
        content: { [endpoint.mediaType ?? "application/json"]: { schema: endpoint.response } },
      },
      default: { description: "Refused or failed", content: { [problemMediaType]: { schema: Problem } } },
    },
  };
}

/** The OpenAPI 3.1 description of the given endpoints and of the outbound webhooks. */
export function openApiDocument(endpoints: readonly Endpoint[]) {
  const app = new OpenAPIHono();
  const registry = app.openAPIRegistry;
  registry.registerComponent("securitySchemes", "apiKey", { type: "http", scheme: "bearer" });
  registry.registerComponent("securitySchemes", "buyerToken", {
    type: "http",
    scheme: "bearer",
    bearerFormat: "JWT",
    description: "A customer or order token. These calls go to the Worker's address.",
  });
  registry.registerComponent("securitySchemes", "sellerToken", {
    type: "http",
    scheme: "bearer",
    bearerFormat: "JWT",
    description: "A seller's token. These calls go to the Worker's address.",
  });
  for (const endpoint of endpoints) registry.registerPath(operation(endpoint));
  for (const type of webhookEventTypes) {
    registry.registerWebhook({
      method: "post",
      path: type,
      request: { body: { required: true, content: json(webhookBody(type)) } },
      responses: { "2XX": { description: "Received. Any other answer is retried." } },
    });
  }
  return app.getOpenAPI31Document({ openapi: "3.1.0", info: { title: "Moneyspine", version: "1" } });
}
