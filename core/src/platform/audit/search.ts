import { auditRecords } from "@moneyspine/db";
import { inArray } from "drizzle-orm";
import type { Queries } from "../database/pool.ts";

export const auditRecordsAbout = (db: Queries, subjectIds: string[]) =>
  db.select().from(auditRecords).where(inArray(auditRecords.subjectId, subjectIds));
