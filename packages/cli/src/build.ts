import { join } from "node:path";
/** Makes what the published package ships: the command as one file, and the Worker's bundle. */
import { build } from "esbuild";
import manifest from "../../../package.json" with { type: "json" };
import { distDirectory } from "./paths.ts";
import { bundleWorker } from "./stack/bundle.ts";

await bundleWorker();
await build({
  entryPoints: [join(import.meta.dirname, "main.ts")],
  outfile: join(distDirectory, "main.js"),
  bundle: true,
  platform: "node",
  format: "esm",
  target: "node22",
  // Node does not strip types under node_modules, so the workspace's own packages go in and the rest stay out.
  external: Object.keys(manifest.dependencies),
  logLevel: "warning",
});
