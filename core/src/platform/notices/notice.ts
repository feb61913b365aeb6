import type { NoticeKind } from "@moneyspine/contract";
import { notices } from "@moneyspine/db";
import { and, eq, inArray, isNull } from "drizzle-orm";
import type { Tx } from "../database/transaction.ts";
import { publishEvent } from "../webhooks/publish.ts";

export function noticeView(notice: typeof notices.$inferSelect) {
  return {
    id: notice.id,
    kind: notice.kind,
    subject_id: notice.subjectId,
    message: notice.message,
    raised_at: notice.raisedAt,
    resolved_at: notice.resolvedAt,
  };
}

/** Tells an operator. While a notice of this kind about this subject is open, raising it again does nothing. */
export async function raiseNotice(tx: Tx, kind: NoticeKind, subjectId: string, message: string): Promise<void> {
  const [raised] = await tx
    .insert(notices)
    .values({ id: tx.newId("ntc"), kind, subjectId, message, raisedAt: tx.now })
    .onConflictDoNothing()
    .returning();
  if (raised) await publishEvent(tx, "notice.raised", raised.id, { notice: noticeView(raised) });
}

/** Closes the notices of a trouble that has passed. */
export async function clearNotices(tx: Tx, kinds: NoticeKind[], subjectId: string): Promise<void> {
  await tx
    .update(notices)
    .set({ resolvedAt: tx.now })
    .where(and(eq(notices.subjectId, subjectId), inArray(notices.kind, kinds), isNull(notices.resolvedAt)));
}
