/**
 * Runs seeds with one bug loaded in place of the right code, or with none, and prints the first that fails as JSON.
 * No file is changed.
 */
import { registerHooks } from "node:module";
import { bugs } from "./bugs.ts";
import { plantedSources } from "./guards.ts";

const [name = "", ...seeds] = process.argv.slice(2);
const planted = plantedSources(bugs[name] ?? {});
registerHooks({
  load(url, context, next) {
    const loaded = next(url, context);
    return { ...loaded, source: planted.get(url) ?? loaded.source };
  },
});

const { runSeeds } = await import("@moneyspine/cli/simulation/cluster");
let failed = null;
for await (const { seed, faults } of runSeeds(seeds.map(Number), 200, new AbortController().signal)) {
  if (faults.length === 0) continue;
  failed = { seed, fault: faults[0]?.slice(0, 160) };
  break;
}
console.log(JSON.stringify(failed));
