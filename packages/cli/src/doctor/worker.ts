import { connectionMark, type WorkerReadiness } from "@moneyspine/contract";
import { describeError } from "@moneyspine/core";
import type pg from "pg";
import { z } from "zod";
import { checkRole } from "./database.ts";
import { failed, ok, type Finding, type RunCheck } from "./finding.ts";

/** Longer than the Worker waits for the core. */
const timeoutSeconds = 35;

const code = z.string().max(100);
const readiness: z.ZodType<WorkerReadiness> = z.object({
  core: code,
  database: code,
  connection_mark: code.nullable(),
});
const badSetting = z.object({ code: z.literal("internal_error"), detail: z.string().regex(/^[A-Z_]+: .{1,200}$/) });

interface Worker {
  url: string;
  /** Whether the core's settings have `serve` run the Worker's app. */
  isOnServe: boolean;
}

/** `client` is the doctor's own connection, if it has one to a migrated database. */
export async function examineWorker(run: RunCheck, worker: Worker, client: pg.Client | undefined): Promise<void> {
  const answer = await askWorker(worker);
  await run("worker", () => ("status" in answer ? answer : ok(`${worker.url} answers, and its settings are whole.`)));
  if ("status" in answer) return;

  await run("worker_to_core", () => checkRoute(answer.core, worker));
  if (answer.database !== "ok") {
    await run("worker_to_database", () => databaseFault(answer.database, worker));
  } else if (client) {
    const { rows } = await client.query<{ rolname: string; isOurs: boolean }>(
      `SELECT rolname, rolname = current_user AS "isOurs" FROM pg_roles WHERE ${connectionMark("rolname")} = $1`,
      [answer.connection_mark],
    );
    const role = rows[0]?.rolname;
    const redirect = worker.isOnServe
      ? "Give `serve` and `doctor` the same DATABASE_URL."
      : "Point Hyperdrive or NEON_DATABASE_URL at this one.";
    await run("worker_to_database", () =>
      role
        ? ok("It can record an event in this database.")
        : failed("It records events in another database.", redirect),
    );
    if (worker.isOnServe && rows[0]?.isOurs)
      await run("worker_role", () => ok("It runs in the core, under the core's role."));
    else if (role) await run("worker_role", () => checkRole(client, role, "worker"));
  }
}

async function askWorker({ url: workerUrl, isOnServe }: Worker): Promise<WorkerReadiness | Finding> {
  const deploy = isOnServe
    ? "Check that `serve` is running, and that --worker leads to its EDGE_HOST and EDGE_PORT."
    : "Check --worker, and deploy this release's Worker with `wrangler deploy`.";
  let response: Response;
  try {
    response = await fetch(`${workerUrl}/readyz`, {
      redirect: "manual",
      signal: AbortSignal.timeout(timeoutSeconds * 1000),
    });
  } catch (error) {
    return failed(`${workerUrl} did not answer: ${describeError(error)}`, deploy);
  }
  if (response.status === 429) return failed("Its /readyz is being asked too often.", "Run this again in a minute.");

  const body: unknown = await response.json().catch(() => undefined);
  const setting = badSetting.safeParse(body).data;
  if (setting) return failed(setting.detail, "Set it in wrangler.toml and deploy, or with `wrangler secret put`.");
  return (
    readiness.safeParse(body).data ??
    failed(`${workerUrl}/readyz answered ${response.status}, and is not ours.`, deploy)
  );
}

function checkRoute(outcome: string, { isOnServe }: Worker): Finding {
  if (outcome === "ok") return ok("The core answers it, and takes its key.");
  if (outcome === "key_refused") {
    return failed(
      "The core refuses the Worker's key.",
      "Run `moneyspine keys create --name worker --scopes edge`, then `wrangler secret put CORE_API_KEY`.",
    );
  }
  const status = /^answered_(\d+)$/.exec(outcome)?.[1];
  if (isOnServe) {
    return failed(
      `Its call to the core ${status ? `was answered ${status}` : "got no answer"}.`,
      "Look for the cause in the log of `serve`.",
    );
  }
  if (status && /^(3\d\d|401|403)$/.test(status)) {
    return failed(
      `Something before the core answered ${status}.`,
      "Check CORE_URL. Behind Cloudflare Access, check the Service Auth policy, CORE_ACCESS_CLIENT_ID and CORE_ACCESS_CLIENT_SECRET.",
    );
  }
  return failed(
    status ? `Its call to the core was answered ${status}.` : "It cannot reach the core.",
    "Check that a core is ready, that the tunnel is up, and that CORE_URL or the CORE_SERVICE binding leads to it.",
  );
}

function databaseFault(sqlState: string, { isOnServe }: Worker): Finding {
  const detail = `It cannot record an event (${sqlState}).`;
  return sqlState === "42501"
    ? failed(detail, "Its role lacks a right. Run `moneyspine roles` as the database's owner.")
    : failed(
        detail,
        `Check the host, database, role and password in ${isOnServe ? "DATABASE_URL" : "Hyperdrive or NEON_DATABASE_URL"}.`,
      );
}
