import { auditActions, auditDirections, noticeKinds, scopes } from "@moneyspine/contract";
import { sql } from "drizzle-orm";
import { boolean, check, index, integer, jsonb, pgTable, primaryKey, text, uniqueIndex } from "drizzle-orm/pg-core";
import { closedSet, currencyCode, instant, minor, quotedList } from "./columns.ts";

export const installation = pgTable(
  "installation",
  {
    onlyRow: boolean("only_row").primaryKey().default(true),
    id: text("id").notNull(),
    stripeAccountId: text("stripe_account_id").notNull(),
    livemode: boolean("livemode").notNull(),
    /** The last Stripe key seen to belong to the account, so that the core can start while Stripe is down. */
    verifiedKeyHash: text("verified_key_hash").notNull(),
    /** An import made this database, and no operator has let it write to Stripe yet. */
    readOnly: boolean("read_only").notNull().default(false),
    /** The currency that the account settles in, in which Stripe applies its minimum charge. */
    defaultCurrency: currencyCode("default_currency"),
    country: text("country"),
    createdAt: instant("created_at").notNull(),
  },
  (t) => [check("installation_one_row", sql`${t.onlyRow}`)],
);

export const apiKeys = pgTable(
  "api_keys",
  {
    id: text("id").primaryKey(),
    name: text("name").notNull(),
    secretHash: text("secret_hash").notNull().unique(),
    scopes: text("scopes", { enum: scopes }).array().notNull(),
    createdAt: instant("created_at").notNull(),
    revokedAt: instant("revoked_at"),
  },
  (t) => [
    check("api_keys_scopes_known", sql`cardinality(${t.scopes}) > 0 AND ${t.scopes} <@ ARRAY[${quotedList(scopes)}]`),
    check("api_keys_edge_alone", sql`'edge' <> ALL (${t.scopes}) OR cardinality(${t.scopes}) = 1`),
  ],
);

export const idempotencyKeys = pgTable(
  "idempotency_keys",
  {
    caller: text("caller").notNull(),
    route: text("route").notNull(),
    key: text("key").notNull(),
    requestHash: text("request_hash").notNull(),
    responseStatus: integer("response_status"),
    responseBody: text("response_body"),
    createdAt: instant("created_at").notNull(),
  },
  (t) => [
    primaryKey({ name: "idempotency_keys_pkey", columns: [t.caller, t.route, t.key] }),
    check("idempotency_keys_no_server_error", sql`${t.responseStatus} < 500`),
    index("idempotency_keys_by_time").on(t.createdAt),
  ],
);

export const leases = pgTable("leases", {
  subject: text("subject").primaryKey(),
  token: text("token").notNull(),
  expiresAt: instant("expires_at").notNull(),
});

export const jobRuns = pgTable("job_runs", {
  name: text("name").primaryKey(),
  nextRunAt: instant("next_run_at").notNull(),
  /** When the latest run that finished had started. */
  lastSuccessAt: instant("last_success_at"),
});

export const notices = pgTable(
  "notices",
  {
    id: text("id").primaryKey(),
    kind: text("kind", { enum: noticeKinds }).notNull(),
    subjectId: text("subject_id").notNull(),
    message: text("message").notNull(),
    raisedAt: instant("raised_at").notNull(),
    resolvedAt: instant("resolved_at"),
  },
  (t) => [
    closedSet("notices", t.kind, noticeKinds),
    uniqueIndex("notices_one_open")
      .on(t.subjectId, t.kind)
      .where(sql`${t.resolvedAt} IS NULL`),
  ],
);

export const auditRecords = pgTable(
  "audit_records",
  {
    id: text("id").primaryKey(),
    actor: text("actor").notNull(),
    action: text("action", { enum: auditActions }).notNull(),
    subjectId: text("subject_id").notNull(),
    reason: text("reason"),
    recordedAt: instant("recorded_at").notNull(),
    currency: currencyCode("currency"),
    amountMinor: minor("amount_minor"),
    direction: text("direction", { enum: auditDirections }),
  },
  (t) => [
    closedSet("audit_records", t.action, auditActions),
    closedSet("audit_records", t.direction, auditDirections),
    index("audit_records_by_subject").on(t.subjectId),
  ],
);

/** What the last run of every check found, as the API writes it. */
export const lastCheck = pgTable(
  "last_check",
  { onlyRow: boolean("only_row").primaryKey().default(true), report: jsonb("report").notNull() },
  (t) => [check("last_check_one_row", sql`${t.onlyRow}`)],
);

/** While its one row is there, no order is placed and nothing is provisioned. */
export const maintenance = pgTable(
  "maintenance",
  {
    onlyRow: boolean("only_row").primaryKey().default(true),
    reason: text("reason").notNull(),
    since: instant("since").notNull(),
    holdsPayouts: boolean("holds_payouts").notNull().default(false),
  },
  (t) => [check("maintenance_one_row", sql`${t.onlyRow}`)],
);
