import { runCommand } from "@harness/command.ts";
import { signInAgain, signInAs, totpCode } from "@harness/console.ts";
import { minute } from "@harness/core.ts";
import { test, type Shop } from "@harness/shop.ts";
import * as api from "@moneyspine/contract/api";
import { expect } from "vitest";

const path = "/second-factor";

async function enrol(shop: Shop) {
  await shop.restart({ CONSOLE_REQUIRE_TOTP: "true" });
  const ana = await signInAs(shop, "ana");
  const { hidden } = await ana.request(path);
  const secret = String(hidden.secret);
  return { ana, secret, hidden, finish: () => ana.request(path, { ...hidden, code: totpCode(shop, secret) }) };
}

test("an operator can do nothing until they have set up a second factor, and a viewer needs none", async ({ shop }) => {
  const { ana, secret, hidden, finish } = await enrol(shop);
  const refused = [
    await ana.request("/orders"),
    await ana.request("/downloads/reports/tax"),
    await ana.request("/actions/start-maintenance", { ...hidden, key: "form_1", reason: "Early" }),
  ];
  expect(refused.map(({ location }) => location)).toEqual(refused.map(() => `/console${path}`));
  expect(await ana.request(path, { ...hidden, code: "000000" })).toMatchObject({ status: 401, hidden: { secret } });

  await finish();
  expect([
    (await ana.request("/orders")).status,
    (await (await signInAs(shop, "ben", "viewer")).request("/orders")).status,
  ]).toEqual([200, 200]);
  expect(await shop.call(api.getMaintenance)).toMatchObject({ on: false });
  expect(JSON.stringify([await shop.database.sql("SELECT * FROM operators"), shop.logs])).not.toContain(secret);
});

test("a later session needs a fresh code from the same app, and five wrong ones lock it for a while", async ({
  shop,
}) => {
  const { secret, finish } = await enrol(shop);
  await finish();
  const again = await signInAgain(shop, "ana");
  const send = await again.open(path);
  const another = "A".repeat(32);
  expect((await send({ code: totpCode(shop, secret) })).status).toBe(401);

  shop.clock.advance(minute);
  for (let tries = 0; tries < 4; tries++)
    expect((await send({ secret: another, code: totpCode(shop, another) })).status).toBe(401);
  expect((await send({ code: totpCode(shop, secret) })).text).toContain("Too many codes were wrong");
  shop.clock.advance(15 * minute);
  expect([(await send({ code: totpCode(shop, secret) })).status, (await again.request("")).status]).toEqual([303, 200]);
});

test("a reset lets somebody who has lost their app set up another", async ({ shop }) => {
  await (await enrol(shop)).finish();
  await runCommand(["operators", "reset", "ana"], shop.environment);
  expect((await (await signInAgain(shop, "ana")).request(path)).text).toContain("Set up a second factor");
});
