import { expect, test } from "vitest";
import { sandboxKey } from "./sandbox-key.ts";

test("only a sandbox's key is taken, and a refused one is not repeated", () => {
  const given = (key?: string) => () => sandboxKey({ STRIPE_SANDBOX_KEY: key, STRIPE_SECRET_KEY: "sk_test_other" });

  expect([given()(), given("")(), given("sk_test_abc")()]).toEqual([undefined, undefined, "sk_test_abc"]);
  for (const key of ["sk_live_abc", "rk_live_abc"]) expect(given(key)).toThrow(/^(?!.*abc).*is a live key/);
  for (const key of ["pk_test_abc", " sk_live_abc"]) expect(given(key)).toThrow(/^(?!.*abc).*is not a secret/);
});
