// Nothing here imports Zod, which keeps it out of the Worker's bundle. The schemas are under "./api".
export * from "./buyer-token.ts";
export * from "./errors.ts";
export * from "./readiness.ts";
export * from "./stripe-envelope.ts";
export * from "./transport.ts";
export * from "./vocabulary.ts";
