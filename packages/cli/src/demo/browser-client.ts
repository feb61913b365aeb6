import { readFile } from "node:fs/promises";
import { join } from "node:path";
import { distDirectory, runsFromSource } from "../paths.ts";

/** The text of `moneyspine/browser`, for the shop to serve to its page. */
export async function browserClientScript(): Promise<string> {
  if (!runsFromSource) return readFile(join(distDirectory, "browser.js"), "utf8");
  const { bundleEntry } = await import("@moneyspine/client/build/scripts");
  return bundleEntry("browser");
}
