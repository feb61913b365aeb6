/** Runs the simulation with one bug loaded in place of the right code, until a seed fails. No file is changed. */
import { readFileSync } from "node:fs";
import { registerHooks } from "node:module";
import { bugs } from "./bugs.ts";

const maxSeeds = 40;
const [name = ""] = process.argv.slice(2);
const root = new URL("../../", import.meta.url);

const planted = new Map<string, string>();
for (const [file, find, replacement] of bugs[name] ?? []) {
  const url = new URL(file, root);
  const source = planted.get(url.href) ?? readFileSync(url, "utf8");
  if (!source.includes(find)) throw new Error(`${file} no longer has the text: ${find}`);
  planted.set(url.href, source.replace(find, replacement));
}
registerHooks({
  load(url, context, next) {
    const loaded = next(url, context);
    return { ...loaded, source: planted.get(url) ?? loaded.source };
  },
});

const { runSeeds } = await import("@moneyspine/cli/simulation/cluster");
const seeds = Array.from({ length: maxSeeds }, (_, index) => index + 1);
let verdict = `NOT CAUGHT in ${maxSeeds} seeds`;
process.exitCode = 1;
for await (const { seed, faults } of runSeeds(seeds, 200, new AbortController().signal)) {
  if (faults.length === 0) continue;
  verdict = `seed ${seed}: ${faults[0]?.slice(0, 160)}`;
  process.exitCode = 0;
  break;
}
console.log(`${name}\n  ${verdict}`);
