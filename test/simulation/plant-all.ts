/** Proves that each bug fails its seed, and that the same seeds pass with no bug. `--find` looks for new seeds. */
import { execFile } from "node:child_process";
import { readFileSync, writeFileSync } from "node:fs";
import { availableParallelism } from "node:os";
import { join } from "node:path";
import { parseArgs, promisify } from "node:util";
import { bugs } from "./bugs.ts";

const { values, positionals } = parseArgs({ options: { find: { type: "boolean" } }, allowPositionals: true });
const seedsFile = join(import.meta.dirname, "seeds.json");
const seeds = JSON.parse(readFileSync(seedsFile, "utf8")) as Record<string, number>;
const searched = values.find ? Array.from({ length: 60 }, (_, index) => index + 1) : [];

async function firstFailure(bug: string, tried: (number | undefined)[]) {
  const given = [...new Set(tried)].flatMap((seed) => (seed === undefined ? [] : String(seed)));
  const { stdout } = await promisify(execFile)(process.execPath, [
    join(import.meta.dirname, "plant.ts"),
    bug,
    ...given,
  ]);
  return JSON.parse(stdout.trim().split("\n").at(-1) ?? "") as { seed: number; fault: string } | null;
}

const names = Object.keys(bugs).filter((name) => name.includes(positionals[0] ?? ""));
const queue = names.values();
const plantEach = async () => {
  for (const name of queue) {
    const caught = await firstFailure(name, [seeds[name], ...searched]);
    const missed = values.find ? "NOT CAUGHT by any seed" : "NOT CAUGHT by its seed; try `npm run plant -- --find`";
    console.log(`${name}\n  ${caught ? `seed ${caught.seed}: ${caught.fault}` : missed}`);
    if (caught) seeds[name] = caught.seed;
    else process.exitCode = 1;
  }
};
await Promise.all(Array.from({ length: availableParallelism() }, plantEach));

const unplanted = await firstFailure(
  "",
  names.map((name) => seeds[name]),
);
console.log(`No bug\n  ${unplanted ? `seed ${unplanted.seed} FAILS: ${unplanted.fault}` : "the same seeds pass"}`);
if (unplanted) process.exitCode = 1;
else if (values.find) writeFileSync(seedsFile, `${JSON.stringify(seeds, null, 2)}\n`);
