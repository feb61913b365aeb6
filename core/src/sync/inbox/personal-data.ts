import { stripeEvents } from "@moneyspine/db";
import { and, isNotNull, isNull, lt, sql } from "drizzle-orm";
import { mentionsId } from "../../platform/database/mentions.ts";
import { idsWhere, isAnyOf } from "../../platform/database/paging.ts";
import type { Queries } from "../../platform/database/pool.ts";
import type { RetentionRule } from "../../platform/database/retention.ts";
import type { Tx } from "../../platform/database/transaction.ts";

const { stripeEventId, body, receivedAt, processedAt } = stripeEvents;

/** A body's ASCII, with every other byte in octal and each backslash doubled. */
const bodyText = sql`encode(${body}, 'escape')`;

export async function exportEvents(db: Queries, ids: string[]) {
  const events = await db
    .select()
    .from(stripeEvents)
    .where(and(isNotNull(body), mentionsId(bodyText, ids)))
    .orderBy(receivedAt);
  return events.map((event) => ({
    id: event.stripeEventId,
    type: event.type,
    received_at: event.receivedAt,
    body: String(event.body),
  }));
}

/** How a text can stand in `bodyText`: as UTF-8, or with JSON's escapes. */
const spellingsOf = (text: string) => [
  text.replaceAll(/\P{ASCII}/gu, (character) =>
    [...Buffer.from(character)].map((byte) => `\\${byte.toString(8)}`).join(""),
  ),
  text.replaceAll(/[^ -~]/g, (unit) => `\\\\u${unit.charCodeAt(0).toString(16).padStart(4, "0")}`),
];

/** The events whose body holds one of these ids or email addresses, in any case. */
export function eventsMentioning(db: Queries, texts: string[]): Promise<string[]> {
  const lowered = texts.flatMap(spellingsOf).map((text) => text.toLowerCase());
  return idsWhere(db, stripeEventId, and(isNotNull(body), mentionsId(sql`lower(${bodyText})`, lowered)));
}

export const unprocessedEvents = (db: Queries, eventIds: string[]) =>
  idsWhere(db, stripeEventId, and(isAnyOf(stripeEventId, eventIds), isNull(processedAt)));

export async function eraseEventBodies(tx: Tx, eventIds: string[]): Promise<void> {
  await tx.update(stripeEvents).set({ body: null }).where(isAnyOf(stripeEventId, eventIds));
}

export const inboxRetention: RetentionRule[] = [
  {
    table: stripeEvents,
    days: 30,
    purge: body,
    isOlder: (cutoff) => and(isNotNull(body), lt(receivedAt, cutoff), lt(processedAt, cutoff)),
  },
];
