import { minuteSeconds, unixSeconds } from "../../platform/clock.ts";
import { roundUpToChargeable, whyNotChargeable } from "../../stripe/amounts.ts";
import { askStripe, ProviderRefusal, stripePages } from "../../stripe/client.ts";
import { metadataKeys } from "../../stripe/metadata.ts";
import type { Runtime } from "../../stripe/runtime.ts";
import { sessionParams, type SessionParams } from "../../stripe/session-params.ts";
import { readingExpansions, toPaymentSnapshot } from "../../stripe/sessions.ts";
import type { HostedProvider } from "./provider.ts";

/** Allows for our clock and Stripe's to differ, and for a call that was slow to arrive. */
const searchMarginSeconds = 10 * minuteSeconds;

export function stripeCheckout({ stripe, installation }: Runtime): HostedProvider {
  const { sessions } = stripe.v1.checkout;
  return {
    whyNotChargeable,
    roundUp: (amount) => roundUpToChargeable(amount, installation.defaultCurrency),
    prepare: (request) => sessionParams(installation.id, request),

    async open(prepared, idempotencyKey) {
      const session = await askStripe(sessions.create(prepared as SessionParams, { idempotencyKey }));
      return { reference: session.id, url: session.url };
    },

    async find(attempt) {
      const askedAt = unixSeconds(attempt.createdAt);
      const created = { gte: askedAt - searchMarginSeconds, lte: askedAt + searchMarginSeconds };
      for await (const page of stripePages((paging) => sessions.list({ created, ...paging }))) {
        const session = page.find(({ metadata }) => metadata?.[metadataKeys.attempt] === attempt.id);
        if (session) return { reference: session.id, url: session.url };
      }
      return null;
    },

    read: async (reference) =>
      toPaymentSnapshot(await askStripe(sessions.retrieve(reference, { expand: readingExpansions }))),

    async close(reference) {
      await askStripe(sessions.expire(reference)).catch((error: unknown) => {
        // Stripe refuses to expire a session that is no longer open, which is all that was wanted.
        if (!(error instanceof ProviderRefusal && error.status === 400)) throw error;
      });
    },
  };
}
