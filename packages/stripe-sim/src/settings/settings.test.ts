import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { expect, onTestFinished, test } from "vitest";
import { openSandbox } from "../sandbox.fixture.ts";

test("settings outlast a restart, unless an option says otherwise", async () => {
  const folder = mkdtempSync(join(tmpdir(), "stripe-sim-"));
  onTestFinished(() => rmSync(folder, { recursive: true }));
  const stateFile = join(folder, "state.json");
  const first = await openSandbox({ stateFile, accounts: "v1" });
  first.simulator.configure({ payoutSchedule: "manual" });
  await first.simulator.close();

  const { simulator } = await openSandbox({ stateFile, accounts: "both", payoutSchedule: undefined });

  expect(simulator.configure()).toMatchObject({ accounts: "both", payoutSchedule: "manual", managedPayments: true });
  expect(() => simulator.configure({ minimumBalance: -1 })).toThrow("minimumBalance");
});
