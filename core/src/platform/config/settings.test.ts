import { expect, test } from "vitest";
import { coreSettings, readSettings } from "./settings.ts";

const valid = {
  DATABASE_URL: "postgres://127.0.0.1/shop",
  STRIPE_SECRET_KEY: "sk_test_1",
  APP_DATA_ENCRYPTION_KEY: Buffer.alloc(32).toString("base64"),
  RETURN_URL_ORIGINS: "https://a.example.com, https://b.example.com",
};

test("a setting that is blank takes its default", () => {
  expect(readSettings(coreSettings, { ...valid, PORT: " " })).toMatchObject({
    PORT: 8781,
    RETURN_URL_ORIGINS: ["https://a.example.com", "https://b.example.com"],
  });
});

test.for([
  ["DATABASE_URL", "mysql://user:secret@host"],
  ["STRIPE_SECRET_KEY", "pk_test_publishable"],
  ["STRIPE_API_URL", "http://stripe.example.com"],
  ["APP_DATA_ENCRYPTION_KEY", "too short"],
  ["RETURN_URL_ORIGINS", "https://a.example.com/path"],
  ["ORDER_EXPIRY_SECONDS", "soon"],
  ["TRANSACTION_ISOLATION", "snapshot"],
] as const)("a bad %s is named, and its value is not repeated", ([name, value]) => {
  const read = () => readSettings(coreSettings, { ...valid, [name]: value });
  expect(read).toThrow(new RegExp(`^${name}: `));
  expect(read).not.toThrow(value);
});

test("an identity provider cannot be half set up", () => {
  expect(() => readSettings(coreSettings, { ...valid, CUSTOMER_JWKS_URL: "https://id.example.com/keys" })).toThrow(
    "CUSTOMER_JWT_ISSUER: is needed with CUSTOMER_JWKS_URL",
  );
});
