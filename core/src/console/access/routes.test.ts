import { runCommand } from "@harness/command.ts";
import { hire, signInAs } from "@harness/console.ts";
import { hour, minute } from "@harness/core.ts";
import { test, type Shop } from "@harness/shop.ts";
import * as api from "@moneyspine/contract/api";
import { expect } from "vitest";

const signInWith = (shop: Shop, form: Record<string, string>) =>
  fetch(`${shop.edge.coreUrl}/console/sign-in`, {
    method: "POST",
    redirect: "manual",
    headers: { "sec-fetch-site": "same-origin" },
    body: new URLSearchParams(form),
  });

test("the command adds a person, whose password works until it is reset or they are removed", async ({ shop }) => {
  const run = async (...args: string[]) =>
    JSON.parse((await runCommand(["--json", "operators", ...args], shop.environment)).stdout) as { password: string };
  const statusOf = async (password: string) => (await signInWith(shop, { name: " Ana ", password })).status;
  const first = await run("add", "ana", "--role", "viewer");
  expect([await statusOf(first.password), await statusOf("guess"), await statusOf("")]).toEqual([303, 401, 401]);
  expect(await run("add", "ANA", "--role", "operator")).toMatchObject({ error: { code: "invalid_request" } });

  const second = await run("reset", "ana");
  expect([await statusOf(first.password), await statusOf(second.password)]).toEqual([401, 303]);
  await run("remove", "ana");
  expect([await statusOf(second.password), await shop.database.count("console_tokens")]).toEqual([401, 0]);
  expect(JSON.stringify([await shop.database.sql("SELECT * FROM operators, audit_records"), shop.logs])).not.toContain(
    second.password,
  );
});

test("a link lapses in its time, is no session, and stays out of the log", async ({ shop }) => {
  const { link } = await hire(shop, "ana");
  const secret = link.slice(-64);
  const asSession = await fetch(`${shop.edge.coreUrl}/console`, {
    redirect: "manual",
    headers: { cookie: `moneyspine_console=${secret}` },
  });
  expect(asSession.headers.get("location")).toBe("/console/sign-in");
  expect((await fetch(link, { redirect: "manual" })).headers.get("set-cookie")).toMatch(
    /; Path=\/console; HttpOnly; SameSite=Lax$/,
  );
  const unused = await hire(shop, "ben");
  shop.clock.advance(11 * minute);
  expect([(await fetch(unused.link, { redirect: "manual" })).status, shop.logs.join().includes(secret)]).toEqual([
    401,
    false,
  ]);
});

test("a link signs in once, also when it is opened twice together, and looking at it does not count", async ({
  shop,
}) => {
  const { link } = await hire(shop, "ana");
  const open = async (method = "GET") => (await fetch(link, { method, redirect: "manual" })).status;
  expect(await open("HEAD")).toBe(200);
  expect([...(await Promise.all([open(), open(), open()])).toSorted((a, b) => a - b), await open()]).toEqual([
    303, 401, 401, 401,
  ]);
});

test("behind https the cookie is for https alone", async ({ shop }) => {
  await shop.restart({ CONSOLE_ORIGIN: "https://money.example.com" });
  expect(
    (await signInWith(shop, { name: "ana", password: (await hire(shop, "ana")).password })).headers.get("set-cookie"),
  ).toContain("; Secure");
});

test("a session ends on signing out, or after twelve hours", async ({ shop }) => {
  const [ana, ben] = [await signInAs(shop, "ana"), await signInAs(shop, "ben")];
  await ana.request("/sign-out", (await ana.request("")).hidden);
  expect([(await ana.request("/orders")).location, (await ben.request("/orders")).status]).toEqual([
    "/console/sign-in",
    200,
  ]);
  shop.clock.advance(12 * hour);
  expect((await ben.request("/orders")).location).toBe("/console/sign-in");
});

test("a form from another site, or with another session's token, does nothing", async ({ shop }) => {
  const [ana, ben] = [await signInAs(shop, "ana"), await signInAs(shop, "ben")];
  const path = "/actions/start-maintenance";
  const { hidden, headers } = await ana.request(path);
  const form = { ...hidden, reason: "Forged" };
  const refusals = [
    await ana.request(path, form, { origin: "https://other.example.com" }),
    await ben.request(path, form),
    await ana.request(path, { ...form, form_token: "" }),
  ];
  expect([refusals.map(({ status }) => status), await shop.call(api.getMaintenance)]).toMatchObject([
    [403, 403, 403],
    { on: false },
  ]);
  expect(headers.get("content-security-policy")).toBe(
    "default-src 'none'; style-src 'self'; img-src 'self'; form-action 'self'; frame-ancestors 'none'; base-uri 'none'",
  );
  expect((await ana.request(path, form)).status).toBe(303);
});
