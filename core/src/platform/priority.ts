import { AsyncLocalStorage } from "node:async_hooks";

/** Who waits for some work, the most urgent first. It decides who goes first when calls to Stripe have to queue. */
export const priorities = ["request", "webhook", "background"] as const;

export type Priority = (typeof priorities)[number];

const current = new AsyncLocalStorage<Priority>();

export const withPriority = <T>(priority: Priority, work: () => T): T => current.run(priority, work);

/** Jobs and commands set none. */
export const currentPriority = (): Priority => current.getStore() ?? "background";
