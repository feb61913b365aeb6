import { mkdir, writeFile } from "node:fs/promises";
import { join } from "node:path";
import { bundleEntry, entryNames } from "@moneyspine/client/build/scripts";
import { build } from "esbuild";
import manifest from "../../../package.json" with { type: "json" };
import { shopScript } from "./demo/script.ts";
import { distDirectory } from "./paths.ts";

/**
 * Writes the command to `dist/`. Node does not strip types under node_modules, so the workspace's own packages go in.
 * Dependencies stay out, but for those in `inlined`.
 */
export async function bundleCommand({ extension = ".js", inlined = [] as string[] } = {}): Promise<void> {
  await build({
    entryPoints: [join(import.meta.dirname, "main.ts")],
    outdir: distDirectory,
    outExtension: { ".js": extension },
    bundle: true,
    // The program stays a file of its own, or its imports would be loaded before `main.ts` has run.
    splitting: true,
    chunkNames: "[name]",
    platform: "node",
    format: "esm",
    target: "node22",
    // The clients' build is imported only when running from source.
    external: [
      ...Object.keys(manifest.dependencies).filter((name) => !inlined.includes(name)),
      "@moneyspine/client/build/*",
    ],
    logLevel: "warning",
  });
}

export async function writeClients(): Promise<void> {
  await mkdir(distDirectory, { recursive: true });
  for (const name of entryNames) await writeFile(join(distDirectory, `${name}.js`), await bundleEntry(name));
  await writeFile(join(distDirectory, "demo-shop.js"), await shopScript());
}
