import { expect, test } from "vitest";
import { email } from "./fields.ts";

test.for([
  "r&d@example.com",
  "o'brien'@example.ie",
  "!#$%&'*+-/=?^_`{|}~@example.com",
  '"ada lovelace"@example.com',
  String.raw`"a\"@b"@example.com`,
  "jörg@müller.example",
  "用户@例子.广告",
  "ada@example.xn--p1ai",
  "ada@[192.0.2.1]",
  "ada@[IPv6:2001:db8::1]",
])("%s is an email address", (address) => {
  expect(email.parse(address)).toBe(address);
});

test.for([
  "ada",
  "ada@gmail",
  "@example.com",
  "ada@@example.com",
  "a..b@example.com",
  "ada@example..com",
  "ada@-example.com",
  "ada lovelace@example.com",
  "ada\u00a0@example.com",
  "Ada <ada@example.com>",
  "ada@example.com\n",
  '"a\r\nb"@example.com',
  "a\0@example.com",
  "\ud800@example.com",
  `${"a".repeat(243)}@example.com`,
])("%j is not an email address", (address) => {
  expect(email.safeParse(address).success).toBe(false);
});
