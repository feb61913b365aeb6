import { createHash } from "node:crypto";
import { existsSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { fileURLToPath } from "node:url";
import { environmentWith, runStep } from "./run.js";

/** The top of the checkout, or of the installed package. */
export const root = fileURLToPath(new URL("../../..", import.meta.url));

export const isCheckout = existsSync(join(root, "pnpm-workspace.yaml"));

const pnpm = "pnpm@12.30.1";

/**
 * Installs the workspace's packages, unless those of this lockfile are in place.
 * @param {string} node
 */
export function prepareCheckout(node) {
  const stamp = join(root, "node_modules/.moneyspine-lockfile");
  const wanted = createHash("sha256")
    .update(readFileSync(join(root, "pnpm-lock.yaml")))
    .digest("hex");
  if (existsSync(stamp) && readFileSync(stamp, "utf8") === wanted) return;

  console.error(`Installing packages with ${pnpm} into ${join(root, "node_modules")}`);
  // No package needs its build script, and the root's own `prepare` would come back here.
  const args = ["--yes", pnpm, "install", "--frozen-lockfile", "--ignore-scripts"];
  runStep("npx", args, { cwd: root, env: { ...environmentWith(node), CI: "true", NODE_ENV: "development" } });
  writeFileSync(stamp, wanted);
}
