/** Makes what the published package ships: the command, the Worker's bundle, and the clients with their types. */
import { writeFile } from "node:fs/promises";
import { join } from "node:path";
import { writeDeclarations } from "@moneyspine/client/build/declarations";
import { bundleEntry, entryNames } from "@moneyspine/client/build/scripts";
import { build } from "esbuild";
import manifest from "../../../package.json" with { type: "json" };
import { distDirectory } from "./paths.ts";
import { bundleWorker } from "./stack/bundle.ts";

await bundleWorker();
await build({
  entryPoints: [join(import.meta.dirname, "main.ts")],
  outdir: distDirectory,
  bundle: true,
  // The program stays a file of its own, or its imports would be loaded before `main.ts` has run.
  splitting: true,
  chunkNames: "[name]",
  platform: "node",
  format: "esm",
  target: "node22",
  // Node does not strip types under node_modules, so the workspace's own packages go in and the rest stay out.
  // The clients' build is imported only when running from source.
  external: [...Object.keys(manifest.dependencies), "@moneyspine/client/build/*"],
  logLevel: "warning",
});
for (const name of entryNames) await writeFile(join(distDirectory, `${name}.js`), await bundleEntry(name));
writeDeclarations(join(distDirectory, "types"));
