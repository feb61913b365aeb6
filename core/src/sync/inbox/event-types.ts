import type { Inbox } from "./process.ts";

/** The event types that Stripe has to send: of the platform's own account, and of connected accounts. */
export function endpointEventTypes({ handlers, settings }: Inbox): Record<"account" | "connected", string[]> {
  const taken = (connected: boolean) =>
    handlers.flatMap((handler) => (Boolean(handler.connected) === connected ? handler.eventTypes : []));
  return {
    account: [...new Set([...taken(false), ...settings.FORWARD_STRIPE_EVENTS])].toSorted(),
    connected: [...new Set(taken(true))].toSorted(),
  };
}
