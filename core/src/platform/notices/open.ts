import type { NoticeKind } from "@moneyspine/contract";
import { notices } from "@moneyspine/db";
import { and, count, eq, inArray, isNull, max, not, notInArray, sql } from "drizzle-orm";
import { idsWhere } from "../database/paging.ts";
import { one, type Queries } from "../database/pool.ts";

const isOpen = isNull(notices.resolvedAt);

export const isOpenAbout = (kinds: NoticeKind[], subjectId: string) =>
  and(isOpen, inArray(notices.kind, kinds), eq(notices.subjectId, subjectId));

const isAboutOneDelivery = sql`(${notices.kind} = 'delivery_failed' AND ${notices.subjectId} LIKE 'msg%')`;

/** A notice about one failed delivery is always left out, because the outbound events list those themselves. */
export const oldestOpenNotices = (db: Queries, exceptKinds: NoticeKind[], limit: number) =>
  db
    .select({ notice: notices, total: sql`count(*) OVER ()`.mapWith(Number) })
    .from(notices)
    .where(and(isOpen, notInArray(notices.kind, exceptKinds), not(isAboutOneDelivery)))
    .orderBy(notices.id)
    .limit(limit);

export async function openNoticeAbout(db: Queries, kind: NoticeKind, subjectId: string): Promise<string | undefined> {
  return (
    await db
      .select()
      .from(notices)
      .where(isOpenAbout([kind], subjectId))
  )[0]?.message;
}

export function readOpenNotices(db: Queries): Promise<{ kind: NoticeKind; count: number }[]> {
  const { kind } = notices;
  return db.select({ kind, count: count() }).from(notices).where(isOpen).groupBy(kind).orderBy(kind);
}

export const openNoticeSubjects = (db: Queries, kind: NoticeKind, prefix = "") =>
  idsWhere(
    db,
    notices.subjectId,
    and(eq(notices.kind, kind), isNull(notices.resolvedAt), sql`starts_with(${notices.subjectId}, ${prefix})`),
  );

export async function lastResolvedAt(db: Queries, kind: NoticeKind, subjectId: string): Promise<Date | null> {
  const where = and(eq(notices.kind, kind), eq(notices.subjectId, subjectId));
  return one(
    await db
      .select({ at: max(notices.resolvedAt) })
      .from(notices)
      .where(where),
  ).at;
}
