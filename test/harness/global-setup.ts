import { randomBytes } from "node:crypto";
import { mkdtemp, rm } from "node:fs/promises";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { bundleCommand, writeClients } from "@moneyspine/cli/dist-bundles";
import { bundleWorker } from "@moneyspine/cli/stack/bundle";
import { startPostgres } from "@moneyspine/cli/stack/postgres";
import type { TestProject } from "vitest/node";
import { freePorts } from "./ports.ts";
import { createMigratedTemplate } from "./sql.ts";

declare module "vitest" {
  export interface ProvidedContext {
    clusterUrl: string;
  }
}

/** Bundles the Worker and the command, and starts one private PostgreSQL, with a migrated database for each test to copy. */
export default async function setUp(project: TestProject) {
  const directory = await mkdtemp(join(tmpdir(), "moneyspine-test-"));
  const port = await freePorts();
  const [cluster] = await Promise.all([
    startPostgres({
      directory,
      port,
      password: randomBytes(16).toString("hex"),
      // Commits are real. They only skip the wait for the disk, which no test of this cluster pulls away.
      settings: { fsync: "off", full_page_writes: "off", jit: "off", deadlock_timeout: "100ms" },
    }),
    bundleWorker(),
    writeClients(),
    // Under a name of its own, because the test of the package builds `main.js` while others run.
    bundleCommand({
      extension: ".mjs",
      inlined: ["drizzle-orm", "zod", "@hono/zod-openapi", "hono", "jose", "stripe"],
    }),
  ]);
  await createMigratedTemplate(cluster.url);
  project.provide("clusterUrl", cluster.url);
  return async () => {
    await cluster.close();
    await rm(directory, { recursive: true });
  };
}
