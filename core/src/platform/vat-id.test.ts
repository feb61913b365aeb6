import { expect, test } from "vitest";
import { isVatId } from "./vat-id.ts";

test.for([
  ["de 136 695 976", "DE", true],
  ["DE136695977", "DE", false],
  ["DE136695977", "US", false],
  ["136695976", "DE", false],
  ["XI980780684", "GB", true],
  ["CHE-116.281.710 MWST", "CH", true],
  ["ESA930602UV1", "MX", true],
  ["EU372009975", "US", true],
  ["T7000012050002", "JP", true],
  ["27AAPFU0939F1ZV", "IN", true],
  ["banana", "US", false],
] as const)("%s in %s is valid: %s", async ([id, country, isValid]) => {
  expect(await isVatId(id, country)).toBe(isValid);
});
