import { execFile } from "node:child_process";
import { randomBytes } from "node:crypto";
import { writeFile } from "node:fs/promises";
import { join } from "node:path";
import { promisify } from "node:util";
import { findPostgres } from "../../packages/cli/bin/postgres.js";
import { runSql } from "../harness/sql.ts";
import { inFlight, upTo } from "./measure.ts";
import type { Cluster } from "./rig.ts";

export type Baseline = "insert" | "tpcb";

const seconds = 3;

/** An event of 3 kB that compresses about as well as Stripe's do, to a half. */
export function eventOf3kB(id: string): string {
  const fields = upTo(57).map((index) => [
    `field_number_${index}`,
    randomBytes(index % 3 === 0 ? 24 : 6).toString("base64url"),
  ]);
  const object = { id: `cus_${id}`, object: "customer", ...Object.fromEntries(fields) };
  const event = { id: `evt_${id}`, object: "event", type: "customer.updated", livemode: false, data: { object } };
  return JSON.stringify(event, null, 2).padEnd(3000);
}

/** Returns the way to run pgbench, which gives transactions per second. */
export async function prepareBaselines(cluster: Cluster): Promise<(baseline: Baseline) => Promise<number>> {
  const url = await cluster.createDatabase("baseline");
  const pgbench = (args: string[]) => promisify(execFile)(join(findPostgres(), "pgbench"), [...args, url]);
  // A branch for each client, or they would queue for one row and the baseline would be too easy.
  await pgbench(["--initialize", `--scale=${inFlight}`]);
  await runSql(url, "CREATE TABLE events (id bigint PRIMARY KEY GENERATED ALWAYS AS IDENTITY, body text NOT NULL)");
  const script = join(cluster.directory, "insert.sql");
  await writeFile(script, `INSERT INTO events (body) VALUES ('${eventOf3kB("baseline")}')`);

  return async (baseline) => {
    const work = baseline === "insert" ? `--file=${script}` : "--builtin=tpcb-like";
    const { stdout } = await pgbench([work, "--no-vacuum", `--client=${inFlight}`, "--jobs=2", `--time=${seconds}`]);
    return Number(/tps = ([\d.]+)/.exec(stdout)?.[1]);
  };
}
