export * from "./migrations/files.ts";
export * from "./migrations/history.ts";
export * from "./migrations/runner.ts";
export * from "./roles/audit.ts";
export * from "./roles/grant.ts";
export * from "./roles/rights.ts";
export * from "./schema/index.ts";
