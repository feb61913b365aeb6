export * from "./migrations/files.ts";
export * from "./migrations/history.ts";
export * from "./migrations/runner.ts";
export * from "./schema/index.ts";
