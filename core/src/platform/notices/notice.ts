import type { NoticeKind } from "@moneyspine/contract";
import { notices } from "@moneyspine/db";
import { and, ne } from "drizzle-orm";
import type { Tx } from "../database/transaction.ts";
import { publishEvent } from "../webhooks/publish.ts";
import { isOpenAbout } from "./open.ts";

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

/** Tells an operator. If a notice of this kind about this subject is open, it takes the new message and is not announced again. */
export async function raiseNotice(tx: Tx, kind: NoticeKind, subjectId: string, message: string): Promise<void> {
  // ON CONFLICT DO UPDATE would lock the open notice even when its message is the same.
  const outdated = and(isOpenAbout([kind], subjectId), ne(notices.message, message));
  const [raised] = await tx
    .with(tx.$with("reworded").as(tx.update(notices).set({ message }).where(outdated)))
    .insert(notices)
    .values({ id: tx.newId("ntc"), kind, subjectId, message, raisedAt: tx.now })
    .onConflictDoNothing()
    .returning();
  if (raised) await publishEvent(tx, "notice.raised", raised.id, { notice: noticeView(raised) });
}

/** Closes the notices of a trouble that has passed. */
export async function clearNotices(tx: Tx, kinds: NoticeKind[], subjectId: string): Promise<void> {
  await tx.update(notices).set({ resolvedAt: tx.now }).where(isOpenAbout(kinds, subjectId));
}
