import { runCommand } from "@harness/command.ts";
import type { Outcome } from "@moneyspine/cli/simulation/run";
import { expect, test } from "vitest";

async function simulate(...args: string[]): Promise<Outcome[]> {
  const { stdout, stderr, exitCode } = await runCommand(["simulate", "--steps", "50", "--trace", "--json", ...args]);
  expect(exitCode, stderr).toBe(0);
  return (JSON.parse(stdout) as { results: Outcome[] }).results;
}

test("a seed gives the same run alone as it does after another", async () => {
  const [[first, second], [alone]] = [await simulate("--seeds", "2"), await simulate("--seed", "2")];

  expect(alone).toEqual(second);
  expect(first?.fingerprint).not.toBe(second?.fingerprint);
  expect(Object.values(alone?.tally ?? {}).map(Boolean)).toEqual([true, true, true, true]);
});

test("a number of seeds that is none is refused by name", async () => {
  expect(await runCommand(["simulate", "--seeds", "many"])).toMatchObject({
    exitCode: 2,
    stderr: expect.stringContaining("seeds: must be a whole number"),
  });
});
