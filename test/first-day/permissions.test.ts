import { test } from "@harness/shop.ts";
import { missingPermissions, permissions } from "@moneyspine/core";
import type { Permission } from "@moneyspine/stripe-sim";
import { expect } from "vitest";

test("each probe finds its permission missing, and none makes anything", async ({ shop, stripe }) => {
  const before = stripe.records();
  expect(await missingPermissions(shop.core().stripe)).toEqual([]);
  expect(stripe.records()).toEqual(before);

  for (const permission of permissions) {
    stripe.configure({ deniedPermissions: permission.ids.slice(0, 1) as Permission[] });
    expect(await missingPermissions(shop.core().stripe, [permission])).toEqual([permission]);
  }
});
