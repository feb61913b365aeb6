import type Stripe from "stripe";
import type { Answer } from "../world/state.ts";

interface Details {
  type?: "api_error" | "card_error" | "idempotency_error" | "invalid_request_error";
  code?: string;
  doc_url?: string;
  param?: string;
  charge?: string;
  decline_code?: string;
  payment_intent?: Stripe.PaymentIntent;
  payment_method?: Stripe.PaymentMethod;
}

/** A refusal in Stripe's terms. */
export class ApiError extends Error {
  override name = "ApiError";
  readonly status: number;
  readonly details: Details;

  constructor(status: number, message: string, details: Details = {}) {
    super(message);
    this.status = status;
    this.details = details;
  }
}

export function invalid(message: string, param?: string, code?: string): ApiError {
  return new ApiError(400, message, { param, code });
}

/** An unknown id is a 404 in the path and a 400 in a parameter. */
export function missing(kind: string, id: string, param?: string): ApiError {
  return new ApiError(param ? 400 : 404, `No such ${kind}: '${id}'`, {
    code: "resource_missing",
    doc_url: "https://stripe.com/docs/error-codes/resource-missing",
    param: param ?? "id",
  });
}

export function errorAnswer(error: unknown, headers?: Answer["headers"]): Answer {
  const { status, message, details } =
    error instanceof ApiError
      ? error
      : new ApiError(500, `The simulator failed: ${String(error)}`, { type: "api_error" });
  return { status, headers, body: JSON.stringify({ error: { type: "invalid_request_error", message, ...details } }) };
}

export function toResponse({ status, body, headers }: Answer): Response {
  return new Response(body, { status, headers: { "Content-Type": "application/json", ...headers } });
}
