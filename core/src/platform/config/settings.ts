import { ownTokens, tokenAlgorithms } from "@moneyspine/contract";
import { consentText, maxOrderWindowSeconds, minOrderWindowSeconds, text } from "@moneyspine/contract/api";
import { z } from "zod";
import { isolationLevels } from "../database/transaction.ts";
import { logLevels } from "../logging.ts";
import { booksSettings } from "./books-settings.ts";

/** Stops start-up. The message names each setting at fault and never repeats a value. */
export class SettingsError extends Error {
  override name = "SettingsError";
}

export type Environment = Readonly<Record<string, string | undefined>>;

const whole = (min: number, max: number, fallback: number) => {
  const error = `must be a whole number from ${min} to ${max}`;
  return z.coerce.number({ error }).int({ error }).min(min, { error }).max(max, { error }).default(fallback);
};

const flag = (fallback: boolean) => z.stringbool({ error: "must be true or false" }).default(fallback);

const amountsByCurrency = z
  .string()
  .regex(/^[A-Z]{3}:\d{1,12}(, *[A-Z]{3}:\d{1,12})*$/, "must be minor units by currency, such as EUR:1000,USD:1000")
  .transform((list): Partial<Record<string, bigint>> =>
    Object.fromEntries(list.split(/, */).map((part) => [part.slice(0, 3), BigInt(part.slice(4))])),
  )
  .default({});

const encryptionKey = z
  .string()
  .regex(/^[A-Za-z0-9+/]{43}=$/, "must be 32 bytes in base64, as from `openssl rand -base64 32`");

const isOrigin = (value: string) => /^https?:/.test(value) && URL.parse(value)?.origin === value;
const originError = "must be an origin such as https://shop.example.com, with no path and no trailing slash";

const isPrivateChannel = (value: string) => {
  const url = URL.parse(value);
  return url?.protocol === "https:" || (url?.protocol === "http:" && ["127.0.0.1", "localhost"].includes(url.hostname));
};
const privateChannelError = "must use https, unless it is on this machine";

export const storeSettings = z.object({
  DATABASE_URL: z.string().regex(/^postgres(ql)?:\/\//, "must be a postgres:// URL"),
  DATABASE_POOL_SIZE: whole(1, 500, 10),
  TRANSACTION_ISOLATION: z.enum(isolationLevels).default("read_committed"),
  LOG_LEVEL: z.enum(logLevels).default("info"),
});
export type StoreSettings = z.output<typeof storeSettings>;

const identityProvider = ["CUSTOMER_JWKS_URL", "CUSTOMER_JWT_ISSUER", "CUSTOMER_JWT_AUDIENCE"] as const;

export const coreSettings = storeSettings
  .extend({
    ...booksSettings.shape,
    HOST: z.string().default("127.0.0.1"),
    PORT: whole(0, 65_535, 8781),
    CONSOLE_REQUIRE_TOTP: flag(false),
    CONSOLE_ORIGIN: z.string().refine(isOrigin, originError).refine(isPrivateChannel, privateChannelError).optional(),
    STRIPE_SECRET_KEY: z.string().regex(/^[sr]k_(test|live)_\w+$/, "must be a secret or restricted Stripe key"),
    STRIPE_API_URL: z
      .string()
      .refine(isOrigin, originError)
      .refine(isPrivateChannel, privateChannelError)
      .default("https://api.stripe.com"),
    STRIPE_CALLS_PER_SECOND: whole(1, 1_000_000, 100).unwrap().optional(),
    STRIPE_ENDPOINT_CALLS_PER_SECOND: whole(1, 1_000_000, 25),
    APP_DATA_ENCRYPTION_KEY: encryptionKey,
    APP_DATA_ENCRYPTION_KEY_PREVIOUS: encryptionKey.optional(),
    RETURN_URL_ORIGINS: z
      .string()
      .transform((list) => list.split(",").map((origin) => origin.trim()))
      .pipe(z.array(z.string().refine(isOrigin, originError))),
    CUSTOMER_JWKS_URL: z.string().refine(isPrivateChannel, privateChannelError).optional(),
    CUSTOMER_JWT_ISSUER: z
      .string()
      .refine((issuer) => issuer !== ownTokens.issuer, "is the core's own issuer")
      .optional(),
    CUSTOMER_JWT_AUDIENCE: z.string().optional(),
    CUSTOMER_JWT_ALGORITHM: z.enum(tokenAlgorithms).default("RS256"),
    ORDER_EXPIRY_SECONDS: whole(minOrderWindowSeconds, maxOrderWindowSeconds, 1800),
    MAX_PENDING_ORDERS: whole(1, 10_000, 10),
    MAX_STOCK_PER_ORDER: whole(1, 10_000_000, 200),
    MAX_UNPAID_STOCK: whole(1, 1_000_000_000, 400),
    MAX_UNPAID_SEATS: whole(1, 1_000_000, 50),
    CONSENT_TEXT: consentText.optional(),
    CREATE_INVOICES: flag(false),
    DEFER_REVENUE: flag(false),
    ALLOW_DELAYED_PAYMENTS: flag(true),
    WALLET_ON_SELLER_GOODS: flag(false),
    UNAPPLIED_PAYMENTS: z.enum(["refund", "wallet", "operator"]).default("refund"),
    BANK_TRANSFER_INSTRUCTIONS: text(2000).optional(),
    BANK_TRANSFER_DAYS: whole(1, 90, 14),
    REFUND_KEEPS_FEE: flag(true),
    TICKET_HOLD_SECONDS: whole(minOrderWindowSeconds, maxOrderWindowSeconds, 600),
    SELL_BEFORE_ONBOARDING: flag(false),
    SELLER_HOLD_DAYS: whole(0, 365, 7),
    PAYOUT_INTERVAL_HOURS: whole(0, 24 * 366, 24),
    SUSPENSE_NOTICE_DAYS: whole(0, 366, 7),
    PAYOUT_MINIMUMS: amountsByCurrency,
    MAX_SUBSCRIPTIONS: whole(1, 1000, 1),
    FORWARD_STRIPE_EVENTS: z
      .string()
      .regex(/^[\w.]+(, *[\w.]+)*$/, "must be event types with commas between, such as invoice.paid")
      .transform((list) => list.split(/, */))
      .default([]),
    JOB_CONCURRENCY: whole(1, 100, 8),
    LEASE_SECONDS: whole(1, 600, 60),
  })
  .superRefine((settings, context) => {
    const given = identityProvider.find((name) => settings[name] !== undefined);
    for (const name of identityProvider) {
      if (given && !settings[name])
        context.addIssue({ code: "custom", path: [name], message: `is needed with ${given}` });
    }
  });
export type Settings = z.output<typeof coreSettings>;

/** @example readSettings(coreSettings, process.env) */
export function readSettings<Schema extends z.ZodType>(schema: Schema, environment: Environment): z.output<Schema> {
  // Compose files and dashboards write a setting that is not set as an empty string.
  const given = Object.fromEntries(Object.entries(environment).filter(([, value]) => value?.trim()));
  const result = schema.safeParse(given, { error: (issue) => (issue.input === undefined ? "is not set" : undefined) });
  if (result.success) return result.data;
  throw new SettingsError(result.error.issues.map(({ path, message }) => `${String(path[0])}: ${message}`).join("\n"));
}
