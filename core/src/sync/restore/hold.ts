import * as api from "@moneyspine/contract/api";
import { lostObjects } from "@moneyspine/db";
import { and, gte, isNull, min, sql, type SQL } from "drizzle-orm";
import { z } from "zod";
import { behindSince, isBehindStripe, isBookedAgain, restoreSubject } from "../../clearing/lost.ts";
import { audit } from "../../platform/audit/record.ts";
import { addSeconds, minuteSeconds, daySeconds } from "../../platform/clock.ts";
import { listPage, type ListSource } from "../../platform/database/list.ts";
import { idsWhere } from "../../platform/database/paging.ts";
import { one, type Queries } from "../../platform/database/pool.ts";
import { route, type Route } from "../../platform/http/route.ts";
import type { Job } from "../../platform/jobs/job.ts";
import { clearNotices } from "../../platform/notices/notice.ts";
import { backfillEvents } from "../inbox/backfill.ts";
import type { Inbox } from "../inbox/process.ts";
import { reconcile } from "../reconciliation/run.ts";

async function holdView(db: Queries): Promise<z.output<typeof api.Restore>> {
  const since = await behindSince(db);
  return { holding: since !== null, found_at: since };
}

export async function readRestore(source: ListSource, query: z.output<typeof api.getRestore.query>) {
  const { db } = source;
  const { id, type, orderId, stripeCustomerId, currency, amountMinor, createdAt } = lostObjects;
  // A reversal clears under its transfer, and is settled with it.
  const state = sql<z.output<typeof api.LostObject>["state"]>`CASE
    WHEN ${isBookedAgain} THEN 'booked'
    WHEN EXISTS (
      SELECT FROM balance_transactions WHERE booked_to IS NOT NULL AND (object_id = lost_objects.id OR (lost_objects.type = 'reversal'
        AND object_id IN (SELECT id FROM lost_objects AS parent WHERE parent.type = 'transfer' AND parent.order_id = lost_objects.order_id)))
    ) THEN 'classified' ELSE 'open' END`;
  const read = (where: SQL) =>
    db
      .select({
        id,
        type,
        state,
        order_id: orderId,
        stripe_customer_id: stripeCustomerId,
        currency,
        amount_minor: amountMinor,
        created_at: createdAt,
      })
      .from(lostObjects)
      .where(where);
  const page = await listPage(source, query, { id, time: createdAt, sortBy: createdAt, filters: [], read });
  return { ...(await holdView(db)), ...page };
}

/** Books what Stripe can give back. Events bring what moved no money, such as a subscription's changes. */
async function recover(inbox: Inbox, since: Date): Promise<void> {
  await reconcile(inbox);
  await backfillEvents(inbox, since);
}

/** An operator's go. It covers what was listed when they gave it, so anything found since then goes on holding. */
export async function resumeAfterRestore(inbox: Inbox, operator: { actor: string; reason: string }) {
  const { db, transact } = inbox;
  const listed = await idsWhere(db, lostObjects.id, isNull(lostObjects.resumedAt));
  if (listed.length > 0) {
    await reconcile(inbox);
    await transact(async (tx) => {
      await tx
        .update(lostObjects)
        .set({ resumedAt: tx.now })
        .where(sql`id = ANY(${sql.param(listed)})`);
      await audit(tx, { ...operator, action: "restore.resumed", subjectId: restoreSubject });
      if (!(await behindSince(tx))) await clearNotices(tx, ["database_behind"], restoreSubject);
    });
  }
  return holdView(db);
}

export const restoreRoutes = (inbox: Inbox): Route[] => [
  route(api.getRestore, ({ query }) => readRestore(inbox, query)),
  route(api.resumeAfterRestore, ({ body, caller }) => resumeAfterRestore(inbox, { ...body, actor: caller })),
];

/** Each core looks once when it starts. Whatever is found, by any look, is then booked as far as it can be. */
export function restoreJob(inbox: Inbox): Job {
  const { db } = inbox;
  let hasLooked = false;
  return {
    name: "recover_from_restore",
    everySeconds: minuteSeconds,
    async run({ lastSuccessAt }) {
      if (!hasLooked) await isBehindStripe(inbox);
      hasLooked = true;
      const { foundAt, createdAt, resumedAt } = lostObjects;
      const { oldest } = one(
        await db
          .select({ oldest: min(createdAt) })
          .from(lostObjects)
          .where(and(isNull(resumedAt), lastSuccessAt ? gte(foundAt, addSeconds(lastSuccessAt, -1)) : undefined)),
      );
      if (oldest) await recover(inbox, addSeconds(oldest, -daySeconds));
    },
  };
}
