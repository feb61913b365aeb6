/** What the Worker and the core agree on about requests, apart from their bodies. */

export const headerNames = {
  requestId: "x-request-id",
  idempotencyKey: "idempotency-key",
  replayed: "idempotent-replayed",
  /** On a relayed call `Authorization` carries the buyer's token, so the Worker's own key travels here. */
  edgeKey: "moneyspine-edge-key",
} as const;

export const maxApiBodyBytes = 256 * 1024;
export const maxWebhookBodyBytes = 1024 * 1024;

export const jwksPath = "/.well-known/jwks.json";

export function bearerToken(authorization: string | undefined): string | undefined {
  return authorization?.match(/^Bearer +(\S+)$/i)?.[1];
}
