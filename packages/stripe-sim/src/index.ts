export type { Fault, Hold, HoldOptions } from "./api/faults.ts";
export type { LoggedRequest } from "./api/gateway.ts";
export type { PayOptions } from "./checkout/controls.ts";
export type { DisputeOptions } from "./disputes/lifecycle.ts";
export { startSimulator, type Simulator, type SimulatorOptions } from "./simulator.ts";
export type { DeliverOptions } from "./webhooks/courier.ts";
export type { Delivery } from "./webhooks/send.ts";
export type { Endpoint } from "./world/state.ts";
export type { Records } from "./world/world.ts";
