import { coreSettings, readSettings, type Environment } from "@moneyspine/core";
import { expect, test } from "vitest";
import { readEdgeSettings } from "./settings.ts";

const core = readSettings(coreSettings, {
  DATABASE_URL: "postgres://127.0.0.1/shop",
  STRIPE_SECRET_KEY: "sk_test_shop",
  APP_DATA_ENCRYPTION_KEY: Buffer.alloc(32).toString("base64"),
  RETURN_URL_ORIGINS: "https://shop.example.com",
});
const read = (changes: Environment) =>
  readEdgeSettings({ EDGE_PORT: "8780", STRIPE_WEBHOOK_SECRETS: "whsec_a, whsec_b", ...changes }, core);

test("only EDGE_PORT opens the port, by default on loopback and trusting no proxy", () => {
  expect(read({ EDGE_PORT: undefined })).toBeUndefined();
  expect(read({ EDGE_PORT: " ", STRIPE_WEBHOOK_SECRETS: "malformed" })).toBeUndefined();
  expect(read({})).toMatchObject({ EDGE_PORT: 8780, EDGE_HOST: "127.0.0.1", EDGE_TRUSTED_PROXIES: 0 });
});

test.for([
  [{ STRIPE_WEBHOOK_SECRETS: "" }, /^STRIPE_WEBHOOK_SECRETS: is needed with EDGE_PORT$/],
  [{ STRIPE_WEBHOOK_SECRETS: "whsec_a,sk_test_b" }, /^STRIPE_WEBHOOK_SECRETS: must list whsec_ secrets$/],
  [{ EDGE_PORT: "8781" }, /^EDGE_PORT: must differ from PORT/],
  [{ EDGE_PORT: "https" }, /^EDGE_PORT: must be a whole number/],
  [{ EDGE_TRUSTED_PROXIES: "true" }, /^EDGE_TRUSTED_PROXIES: must be a whole number/],
  [{ ALLOWED_ORIGINS: "shop.example.com" }, /^ALLOWED_ORIGINS: must list origins/],
] as const)("%o is refused by name", ([changes, message]) => {
  expect(() => read(changes)).toThrow(message);
});
