import { join } from "node:path";
import { build, type Plugin } from "esbuild";
import * as routes from "../routes.ts";

/** What the package exports, each as `moneyspine/<name>`. */
export const entryNames = ["client", "browser", "testing"] as const;

const inlineRoutes: Plugin = {
  name: "inline routes",
  setup(bundler) {
    const lines = Object.entries(routes).map(([name, table]) => `export const ${name} = ${JSON.stringify(table)};`);
    bundler.onLoad({ filter: /client.src.routes\.ts$/ }, () => ({ contents: lines.join("\n") }));
    // The clients take a few constants from the contract, and must not take its token library along.
    bundler.onResolve({ filter: /^jose$/ }, ({ path }) => ({ path, external: true, sideEffects: false }));
  },
};

/** An entry as one ES module. The clients are built for browsers, so an import from Node fails the build. */
export const bundleEntry = (name: (typeof entryNames)[number]) =>
  bundle(join(import.meta.dirname, `../${name}.ts`), name === "testing" ? "node" : "browser");

export async function bundle(path: string, platform: "node" | "browser"): Promise<string> {
  const { outputFiles } = await build({
    entryPoints: [path],
    bundle: true,
    write: false,
    format: "esm",
    platform,
    target: "es2022",
    external: ["standardwebhooks"],
    plugins: [inlineRoutes],
    logLevel: "warning",
  });
  return outputFiles.map(({ text }) => text).join("");
}
