import { consoleTokenPurposes, operatorRoles } from "@moneyspine/contract";
import { boolean, integer, pgTable, text } from "drizzle-orm/pg-core";
import { closedSet, instant } from "./columns.ts";

/** A person who may sign in to the console. */
export const operators = pgTable(
  "operators",
  {
    id: text("id").primaryKey(),
    name: text("name").notNull().unique(),
    role: text("role", { enum: operatorRoles }).notNull(),
    passwordHash: text("password_hash").notNull(),
    createdAt: instant("created_at").notNull(),
    removedAt: instant("removed_at"),
    sealedTotpSecret: text("sealed_totp_secret"),
    /** The time step of the last code that was accepted, so that no code works twice. */
    totpStep: integer("totp_step"),
    totpFailures: integer("totp_failures").notNull().default(0),
    totpFailedAt: instant("totp_failed_at"),
  },
  (t) => [closedSet("operators", t.role, operatorRoles)],
);

export const consoleTokens = pgTable(
  "console_tokens",
  {
    secretHash: text("secret_hash").primaryKey(),
    operatorId: text("operator_id")
      .notNull()
      .references(() => operators.id),
    purpose: text("purpose", { enum: consoleTokenPurposes }).notNull(),
    expiresAt: instant("expires_at").notNull(),
    hasSecondFactor: boolean("has_second_factor").notNull().default(false),
  },
  (t) => [closedSet("console_tokens", t.purpose, consoleTokenPurposes)],
);
