import { expect, test } from "vitest";
import { clientAddress } from "./client-address.ts";

test.for([
  [0, "192.0.2.1", "127.0.0.1"],
  [1, "192.0.2.1, 192.0.2.2", "192.0.2.2"],
  [2, "192.0.2.1, 2001:db8::2, 192.0.2.3", "2001:db8::2"],
  [2, "192.0.2.1", "127.0.0.1"],
  [1, "no address", "127.0.0.1"],
  [1, "", "127.0.0.1"],
] as const)("behind %i proxies, X-Forwarded-For '%s' is from %s", ([proxies, forwarded, expected]) => {
  const request = new Request("http://127.0.0.1", { headers: { "x-forwarded-for": forwarded } });
  expect(clientAddress(request, "127.0.0.1", proxies)).toBe(expected);
});
