import { z } from "zod";
import { auditActions, auditDirections, noticeKinds } from "../vocabulary.ts";
import type { Endpoint } from "./endpoint.ts";
import { instant, minor, page, prefixedId, reason, text } from "./fields.ts";
import { listQuery } from "./periods.ts";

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
    /** For an action on money. It is `in` if the platform gained or received it, and `out` if somebody else did. */
    currency: z.string().nullable(),
    amount_minor: minor.nullable(),
    direction: z.enum(auditDirections).nullable(),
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
  query: listQuery({
    state: z.enum(["open", "resolved"]).default("open"),
  }),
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
  query: listQuery({
    subject_id: text(255).optional(),
    action: z.enum(auditActions).optional(),
    actor: text(255).optional(),
    direction: z.enum(auditDirections).optional(),
  }),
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
