import { runCommand } from "@harness/command.ts";
import { refused, test } from "@harness/shop.ts";
import { apiCaller } from "@moneyspine/cli/api-caller";
import * as api from "@moneyspine/contract/api";
import { expect } from "vitest";

const saying = (exitCode: number, stream: "stdout" | "stderr", text: string) => ({
  exitCode,
  [stream]: expect.stringContaining(text),
});

test("migrate, status and down, and no other command runs on a schema that is behind", async ({ emptyDatabase }) => {
  const run = (...args: string[]) => runCommand(args, { DATABASE_URL: emptyDatabase.url });

  expect(await run("migrate")).toMatchObject(saying(0, "stdout", "Applied 0001_inbox."));
  expect(await run("migrate", "status")).toMatchObject({ exitCode: 0 });
  expect(await run("migrate", "down")).toMatchObject(saying(0, "stdout", "Reverted"));
  expect(await run("migrate", "status")).toMatchObject(saying(1, "stdout", "pending"));
  expect(await run("keys", "list")).toMatchObject(saying(1, "stderr", "Run `moneyspine migrate` first"));
});

test("a key made on the command line works until it is revoked there", async ({ shop }) => {
  const run = (...args: string[]) => runCommand(["keys", ...args], { DATABASE_URL: shop.database.url });
  const made = await run("create", "--name", "books", "--scopes", "ledger:read", "--json");
  const key = JSON.parse(made.stdout) as { id: string; secret: string };
  const call = apiCaller(shop.edge.coreUrl, key.secret);

  expect(await call(api.getTrialBalance)).toEqual({ currencies: [] });
  const listed = await run("list");
  expect(listed.stdout).toContain(key.id);
  expect(listed.stdout).not.toContain(key.secret);
  await run("revoke", key.id);
  await expect(call(api.getTrialBalance)).rejects.toMatchObject(refused("unauthorized"));
});

test("events can be backfilled, shown, ignored and replayed", async ({ shop, stripe }) => {
  const run = (...args: string[]) => runCommand(["events", ...args], shop.environment);
  const { order, session } = await shop.checkOut();
  await stripe.pay(session);
  const id = String(stripe.events().find(({ type }) => type === "checkout.session.completed")?.id);
  const mend = await shop.database.breakInserts("payments");

  expect(await run("backfill")).toMatchObject(saying(0, "stdout", "were missing"));
  expect(await run("show", id)).toMatchObject(saying(0, "stdout", "planted fault"));
  expect(await run("replay", id)).toMatchObject(saying(1, "stdout", "pending"));
  expect(await run("ignore", id, "--reason", "Looking into it")).toMatchObject(saying(0, "stdout", "ignored"));
  await mend();
  expect(await run("replay", id, "--json")).toMatchObject(saying(0, "stdout", '"outcome": "applied"'));
  expect(await shop.state(order)).toBe("paid");
  expect(await run("show", "evt_unknown")).toMatchObject(saying(1, "stderr", "no event evt_unknown"));
});

test("misuse and bad settings exit 2, and name what is wrong", async () => {
  expect(await runCommand(["serve"])).toMatchObject(saying(2, "stderr", "STRIPE_SECRET_KEY: is not set"));
  expect(await runCommand(["events", "list", "--status", "lost"])).toMatchObject(saying(2, "stderr", "status"));
  expect(await runCommand(["launch"])).toMatchObject(saying(2, "stderr", "unknown command"));
});
