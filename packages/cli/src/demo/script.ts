import { readFile } from "node:fs/promises";
import { join } from "node:path";
import { distDirectory, runsFromSource } from "../paths.ts";

/** The code of `browser/` with the browser client, as one script for the shop to serve. */
export async function shopScript(): Promise<string> {
  if (!runsFromSource) return readFile(join(distDirectory, "demo-shop.js"), "utf8");
  const { bundle } = await import("@moneyspine/client/build/scripts");
  return bundle(join(import.meta.dirname, "browser/main.ts"), "browser");
}
