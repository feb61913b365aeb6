import { execFile } from "node:child_process";
import { mkdir, mkdtemp, rename, rm } from "node:fs/promises";
import { join } from "node:path";
import { promisify } from "node:util";
import { distDirectory, rootDirectory, workerBundlePath } from "../paths.ts";

/** Bundles the Worker exactly as `wrangler deploy` would, without going online. */
export async function bundleWorker(): Promise<void> {
  await mkdir(distDirectory, { recursive: true });
  // Built aside and moved into place, because another stack may be starting from the same checkout.
  const scratch = await mkdtemp(join(distDirectory, ".worker-"));
  const wrangler = join(rootDirectory, "node_modules/wrangler/bin/wrangler.js");
  const env = {
    ...process.env,
    WRANGLER_SEND_METRICS: "false",
    WRANGLER_SEND_ERROR_REPORTS: "false",
    WRANGLER_HIDE_BANNER: "true",
    WRANGLER_LOG_PATH: scratch,
  };
  try {
    const args = [wrangler, "deploy", "--dry-run", "--outdir", scratch];
    await promisify(execFile)(process.execPath, args, { cwd: rootDirectory, env });
    await rename(join(scratch, "index.js"), workerBundlePath);
  } finally {
    await rm(scratch, { recursive: true });
  }
}
