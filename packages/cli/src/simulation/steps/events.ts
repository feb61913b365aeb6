import { readStripeEnvelope, recordEventStatement, Refusal } from "@moneyspine/contract";
import * as api from "@moneyspine/contract/api";
import { endpointEventTypes, isOutage, processEvent } from "@moneyspine/core";
import Stripe from "stripe";
import { call, chooseRow, type Steps } from "../actor.ts";
import type { World, Actor } from "../world.ts";

/** Takes over what Stripe is about to send. With `lose`, it is not even listed, and only reconciliation can tell. */
export function collectEvents({ stripe, machines, inFlight }: World, lose = false): void {
  const subscribed = endpointEventTypes(machines[0].core);
  if (lose) return stripe.forget();
  inFlight.push(
    ...stripe.pending().filter(({ account, type }) => subscribed[account ? "connected" : "account"].includes(type)),
  );
  stripe.drop();
}

/** Does what the Worker does with a signed event, by the same statement. Says whether Stripe was answered 200. */
export async function deliver({ world, machine, note }: Actor, event: Stripe.Event): Promise<boolean> {
  const envelope = readStripeEnvelope(event);
  if (!envelope) throw new Error(`${event.id} is no event`);
  const { id, type, livemode, account, objectType, objectId } = envelope;
  const values = [
    id,
    type,
    livemode,
    account,
    objectType,
    objectId,
    Buffer.from(JSON.stringify(event)),
    null,
    null,
    new Date(world.time.milliseconds),
  ];
  // The row may be locked by the other core of a race, so this too waits its turn.
  const {
    rows: [row],
  } = await machine.worker.query<{ finished: boolean }>(recordEventStatement, values);
  const outcome = row?.finished
    ? "duplicate"
    : await processEvent(machine.core, id).then(
        (processed) => processed.outcome,
        (error: unknown) => {
          if (!(error instanceof Refusal) && !isOutage(error) && !machine.hasCrashed()) throw error;
        },
      );
  note(`${type} ${objectId} -> ${outcome ?? "500"}`);
  await checkPaymentBooked(world, event, outcome !== undefined);
  return outcome !== undefined;
}

/** A processed event is answered 200 from then on, also if its core has crashed. So its payment has to be booked by then. */
async function checkPaymentBooked(
  { stripe, outside, sql, complain }: World,
  event: Stripe.Event,
  wasAnswered: boolean,
): Promise<void> {
  const paymentId =
    event.type === "payment_intent.succeeded"
      ? event.data.object.id
      : event.type === "checkout.session.completed" &&
        event.data.object.payment_status === "paid" &&
        event.data.object.payment_intent;
  const payment = paymentId && stripe.records().payment_intent.find(({ id }) => id === paymentId);
  // One that has bounced since may never have been a payment here.
  const orderId = payment && payment.status === "succeeded" && payment.metadata.moneyspine_order;
  if (!payment || !orderId || outside.lostOrders.includes(orderId)) return;
  const unbooked = await sql(
    `SELECT FROM stripe_events WHERE stripe_event_id = $1 AND (processed_at IS NOT NULL OR $3)
     AND NOT EXISTS (SELECT FROM payments WHERE provider_charge_id = $2)`,
    [event.id, payment.latest_charge, wasAnswered],
  );
  if (unbooked.length > 0) complain(`${event.id} was acknowledged, and the payment ${payment.id} is not booked`);
}

export const eventSteps: Steps = {
  "deliver events": [
    26,
    async (actor) => {
      const {
        world: { inFlight },
        dice,
        machine,
      } = actor;
      for (let left = dice.between(1, 3); left > 0 && !machine.hasCrashed(); left--) {
        const event = dice.chance(0.5) ? actor.choose(inFlight) : actor.choose([dice.pick(inFlight)]);
        // Now and then Stripe misses the 200, and sends the event again.
        if ((await deliver(actor, event)) && dice.chance(0.85) && inFlight.includes(event))
          inFlight.splice(inFlight.indexOf(event), 1);
      }
    },
  ],
  "drop events": [
    1,
    async ({ world: { inFlight }, dice, note }) =>
      note(`${inFlight.splice(dice.between(0, inFlight.length), 4).length} are never delivered`),
  ],
  "replay an event": [
    0.5,
    async (actor) =>
      call(actor, api.replayStripeEvent, {
        params: await chooseRow(actor, "SELECT stripe_event_id AS id FROM stripe_events"),
      }),
  ],
};
