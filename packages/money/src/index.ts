export * from "./currency.ts";
export * from "./line.ts";
export * from "./money.ts";
export * from "./rate.ts";

export * from "./allocate.ts";
export * from "./prorate.ts";

export * from "./fee.ts";

export * from "./add-on.ts";
export * from "./decimal.ts";
export * from "./exchange.ts";
