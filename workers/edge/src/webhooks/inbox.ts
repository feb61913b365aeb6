import { connectionMark, recordEventStatement, type StripeEnvelope } from "@moneyspine/contract";
import type { Host } from "../host.ts";

export interface Delivery extends StripeEnvelope {
  body: Uint8Array;
  contentType: string | undefined;
  userAgent: string | undefined;
}

function valuesOf({ id, type, livemode, account, objectType, objectId, body, contentType, userAgent }: Delivery) {
  const headers = [contentType?.slice(0, 255), userAgent?.slice(0, 255)];
  return [id, type, livemode, account, objectType, objectId, Buffer.from(body), ...headers, new Date().toISOString()];
}

/** Stores a delivery, and says whether its event is finished. A row that merely exists is not. */
export function recordDelivery(host: Host, delivery: Delivery) {
  return host.connected(async (connection) => {
    const { rows } = await connection.query(recordEventStatement, valuesOf(delivery));
    return { finished: rows[0]?.finished === true };
  });
}

/** Runs the same statement and rolls it back. Returns the connection's mark. */
export function rehearseDelivery(host: Host, eventId: string): Promise<string | null> {
  const envelope = { id: eventId, type: "rehearsal", livemode: false, account: null, objectType: null, objectId: null };
  const values = valuesOf({ ...envelope, body: new Uint8Array(), contentType: undefined, userAgent: undefined });
  return host.connected(async (connection) => {
    await connection.query("BEGIN");
    try {
      const { rows } = await connection.query(
        `${recordEventStatement}, ${connectionMark("current_user")} AS mark`,
        values,
      );
      return rows[0]?.mark ?? null;
    } finally {
      await connection.query("ROLLBACK");
    }
  });
}
