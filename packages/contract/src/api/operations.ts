import { z } from "zod";
import { auditActions, noticeKinds } from "../vocabulary.ts";
import type { Endpoint } from "./endpoint.ts";
import { instant, page, pageQuery, prefixedId, reason, text } from "./fields.ts";

export const Notice = z
  .object({
    id: z.string(),
    kind: z.enum(noticeKinds),
    subject_id: z.string(),
    message: z.string(),
    raised_at: instant,
    resolved_at: instant.nullable(),
  })
  .meta({ id: "Notice" });

export const AuditRecord = z
  .object({
    id: z.string(),
    actor: z.string(),
    action: z.enum(auditActions),
    subject_id: z.string(),
    reason: z.string().nullable(),
    recorded_at: instant,
  })
  .meta({ id: "AuditRecord" });

export const listNotices = {
  name: "listNotices",
  method: "get",
  path: "/v1/notices",
  summary: "List what needs a person, newest first",
  access: "notices:read",
  query: z.strictObject({ ...pageQuery, state: z.enum(["open", "resolved"]).default("open") }),
  response: page(Notice),
} satisfies Endpoint;

export const resolveNotice = {
  name: "resolveNotice",
  method: "post",
  path: "/v1/notices/{id}/resolve",
  summary: "Mark a notice as dealt with. This moves no money.",
  access: "notices:write",
  params: z.object({ id: prefixedId("ntc") }),
  body: z.strictObject({ reason }),
  response: Notice,
} satisfies Endpoint;

export const listAuditRecords = {
  name: "listAuditRecords",
  method: "get",
  path: "/v1/audit-records",
  summary: "List who did what, newest first",
  access: "audit:read",
  query: z.strictObject({ ...pageQuery, subject_id: text(255).optional() }),
  response: page(AuditRecord),
} satisfies Endpoint;

export const Maintenance = z
  .object({ on: z.boolean(), hold_payouts: z.boolean(), reason: z.string().nullable(), since: instant.nullable() })
  .meta({ id: "Maintenance" });

export const getMaintenance = {
  name: "getMaintenance",
  method: "get",
  path: "/v1/maintenance",
  summary: "Read whether maintenance is on",
  access: "settings:read",
  response: Maintenance,
} satisfies Endpoint;

export const setMaintenance = {
  ...getMaintenance,
  name: "setMaintenance",
  method: "put",
  summary: "Stop new orders and provisioning, or let them go on. Buyers are shown the reason.",
  access: "settings:write",
  body: z.strictObject({
    on: z.boolean(),
    /** Also holds payout runs and reversals. */
    hold_payouts: z.boolean().default(false),
    reason,
  }),
} satisfies Endpoint;
