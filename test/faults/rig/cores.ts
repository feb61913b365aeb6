import { renameSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { scratchDirectory, serveCore } from "@harness/command.ts";
import { hour } from "@harness/core.ts";
import { times, type Shop } from "@harness/shop.ts";
import type { Environment } from "@moneyspine/core";
import { expect, onTestFinished } from "vitest";
import { blocked } from "./mid-work.ts";

export type Cores = Awaited<ReturnType<typeof startCores>>;

/** Real cores, which take the shop's and the Worker's calls in turn and run their own jobs. */
export async function startCores(shop: Shop, count: number, settings: Environment = {}) {
  const file = join(await scratchDirectory(), "seconds-ahead");
  const running = new Map<string, Awaited<ReturnType<typeof serveCore>>>();
  let [aheadSeconds, turn] = [0, 0];

  /** Moves the clock of Stripe and of every core. */
  function advance(seconds: number): void {
    shop.clock.advance(seconds);
    writeFileSync(`${file}.new`, String((aheadSeconds += seconds)));
    renameSync(`${file}.new`, file);
  }

  async function start(name: string): Promise<void> {
    const core = await serveCore({
      ...shop.environment,
      DATABASE_URL: `${shop.database.url}?application_name=${name}`,
      NODE_OPTIONS: `--import=${new URL("moved-clock.ts", import.meta.url).href}`,
      SECONDS_AHEAD_FILE: file,
      ORDER_EXPIRY_SECONDS: String(12 * hour),
      ...settings,
    });
    onTestFinished(async () => {
      await core.stop("SIGKILL");
    });
    running.set(name, core);
  }

  advance(0);
  // These two would fetch a lost event from Stripe again, and so hide that it was lost.
  await shop.postponeJobs("reconcile", "backfill_events");
  await Promise.all(times(count, (index) => start(`core-${index}`)));
  shop.edge.routeTo(
    (request) => [...running.values()][turn++ % running.size]?.forward(request) ?? new Response(null, { status: 502 }),
  );

  return {
    advance,
    start,

    /** Kills a core that is waiting for a blocked table, and so is in the middle of a transaction. */
    async killOneAtWork(): Promise<void> {
      const [waiter] = await shop.database.sql(`SELECT application_name FROM ${blocked}`);
      const name = String(waiter?.application_name);
      expect([...running.keys()]).toContain(name);
      await running.get(name)?.stop("SIGKILL");
      running.delete(name);
    },

    async expectAlive(): Promise<void> {
      for (const { url } of running.values()) expect((await fetch(`${url}/readyz`)).status).toBe(200);
    },
  };
}
