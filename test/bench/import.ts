import { fork } from "node:child_process";
import { randomBytes } from "node:crypto";
import { once } from "node:events";
import { join } from "node:path";
import { runSql } from "../harness/sql.ts";
import type { Baseline } from "./baselines.ts";
import { timeCommand } from "./command.ts";
import type { Result } from "./figure.ts";
import { assertDone, median } from "./measure.ts";
import type { Cluster } from "./rig.ts";

type Report = { url: string } & Record<"transactions" | "leaks" | "calls", number>;

/** The whole command, from an empty database until it has compared the balances and exited. */
async function timeImport(cluster: Cluster, size: number) {
  const stripe = fork(join(import.meta.dirname, "stripe-history.ts"), [String(size)], {
    execArgv: ["--max-old-space-size=8000"],
  });
  const nextReport = async () => ((await once(stripe, "message")) as [Report])[0];
  try {
    const { url, transactions, leaks } = await nextReport();
    const environment = {
      DATABASE_URL: await cluster.createDatabase(`import_${size}`),
      APP_DATA_ENCRYPTION_KEY: randomBytes(32).toString("base64"),
      STRIPE_SECRET_KEY: "rk_test_bench",
      STRIPE_API_URL: url,
    };
    const { seconds, megabytes } = await timeCommand({ environment }, "import", "--exit");
    const count = async (table: string) =>
      Number((await runSql(environment.DATABASE_URL, `SELECT count(*) FROM ${table}`))[0]?.count);
    assertDone("balance transactions", await count("balance_transactions"), transactions);
    assertDone("leaks", await count("leaks"), leaks);
    stripe.send("report");
    return { perSecond: transactions / seconds, megabytes, perCall: transactions / (await nextReport()).calls };
  } finally {
    stripe.disconnect();
  }
}

export async function measureImport(
  cluster: Cluster,
  runBaseline: (baseline: Baseline) => Promise<number>,
): Promise<Result> {
  const baselines = [await runBaseline("insert")];
  const small = await timeImport(cluster, 100_000);
  baselines.push(await runBaseline("insert"));
  const large = await timeImport(cluster, 1_000_000);
  const baseline = median([...baselines, await runBaseline("insert")]);
  return {
    value: small.perSecond,
    baseline,
    ratio: small.perSecond / baseline,
    target: 0.1,
    transactions_per_call: small.perCall,
    peak_mb: small.megabytes,
    per_second_at_1m: large.perSecond,
    ratio_at_1m_to_100k: large.perSecond / small.perSecond,
    transactions_per_call_at_1m: large.perCall,
    peak_mb_at_1m: large.megabytes,
  };
}
