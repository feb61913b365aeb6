import { once } from "node:events";
import { connect, createServer, type AddressInfo } from "node:net";
import { pipeline } from "node:stream";
import { needProgram } from "@harness/browser.ts";
import { test } from "@harness/database.ts";
import { startPooler } from "@harness/pooler.ts";
import { runSql } from "@harness/sql.ts";
import { expect, onTestFinished, vi } from "vitest";
import { createLogger } from "../logging.ts";
import { openPool } from "./pool.ts";

/** A startup message is its length, the protocol's version, and then names and values that each end in a zero byte. */
function parametersOf(startup: Buffer): Record<string, string> {
  const pairs = [...startup.toString("utf8", 8).matchAll(/([^\0]+)\0([^\0]*)\0/g)];
  return Object.fromEntries(pairs.map(([, name = "", value = ""]) => [name, value]));
}

/** Passes on the few startup parameters that Neon's proxy does, and takes `endpoint` out of the options as it does. */
async function behindProxy(databaseUrl: string) {
  const direct = new URL(databaseUrl);
  const endpoints: string[] = [];
  const proxy = createServer((client) =>
    client.once("data", (startup: Buffer) => {
      const { user, database, application_name: name, options = "" } = parametersOf(startup);
      const endpoint = /endpoint=\S+/;
      endpoints.push(...(options.match(endpoint) ?? []));
      const kept = { user, database, application_name: name, options: options.replace(endpoint, "") };
      const message = Buffer.concat([
        startup.subarray(0, 8),
        Buffer.from(`${Object.entries(kept).flat().join("\0")}\0\0`),
      ]);
      message.writeInt32BE(message.length);
      const server = connect(Number(direct.port), direct.hostname);
      server.write(message);
      pipeline(client, server, client, () => {});
    }),
  );
  await once(proxy.listen(0, "127.0.0.1"), "listening");
  onTestFinished(() => void proxy.close());
  return { url: Object.assign(new URL(direct), { port: (proxy.address() as AddressInfo).port }).href, endpoints };
}

async function settingsAt(url: string): Promise<Record<string, string>> {
  const pool = openPool(url, 1, createLogger("silent", process.stderr));
  try {
    const shown = {};
    for (const name of ["statement_timeout", "idle_in_transaction_session_timeout", "work_mem", "application_name"])
      Object.assign(shown, (await pool.db.execute(`SHOW ${name}`)).rows[0]);
    return shown;
  } finally {
    await pool.close();
  }
}

const usual = {
  statement_timeout: "1min",
  idle_in_transaction_session_timeout: "1min",
  work_mem: "4MB",
  application_name: "moneyspine",
};

test.for([
  { query: "", PGOPTIONS: "", changed: {} },
  { query: "?options=-c%20work_mem%3D7MB", PGOPTIONS: "", changed: { work_mem: "7MB" } },
  {
    query: "?options=-c work_mem=7MB&application_name=mine",
    PGOPTIONS: "",
    changed: { work_mem: "7MB", application_name: "mine" },
  },
  { query: "", PGOPTIONS: "-c work_mem=9MB", changed: { work_mem: "9MB" } },
  { query: "?options=-c+work_mem%3D7MB", PGOPTIONS: "-c work_mem=9MB", changed: { work_mem: "7MB" } },
  { query: "", PGOPTIONS: "-c statement_timeout=0", changed: {} },
  { query: "?statement_timeout=5000", PGOPTIONS: "", changed: { statement_timeout: "5s" } },
])(
  "the timeouts hold directly and behind a proxy like Neon's, with $query and PGOPTIONS $PGOPTIONS",
  async ({ query, PGOPTIONS, changed }, { emptyDatabase }) => {
    vi.stubEnv("PGOPTIONS", PGOPTIONS);
    onTestFinished(() => void vi.unstubAllEnvs());

    for (const { url } of [emptyDatabase, await behindProxy(emptyDatabase.url)])
      expect(await settingsAt(url + query)).toEqual({ ...usual, ...changed });
  },
);

test("the timeouts hold behind PgBouncer, and stay off the sessions that it shares", async ({
  emptyDatabase,
  skip,
}) => {
  needProgram("pgbouncer", skip);
  const pooler = await startPooler(emptyDatabase.url, 1);
  onTestFinished(() => pooler.close());

  expect(await settingsAt(`${pooler.url}?statement_timeout=5000`)).toEqual({ ...usual, statement_timeout: "5s" });
  expect(await runSql(pooler.url, "SHOW statement_timeout")).toEqual([{ statement_timeout: "0" }]);
});

test("behind PgBouncer a serializable transaction still takes its snapshot after its first lock", async ({
  database,
  skip,
}) => {
  needProgram("pgbouncer", skip);
  const pooler = await startPooler(database.url, 1);
  onTestFinished(() => pooler.close());
  const pool = openPool(pooler.url, 1, createLogger("silent", process.stderr));
  const block = await database.blockWrites("maintenance");

  const reading = pool.inTransaction(["BEGIN ISOLATION LEVEL SERIALIZABLE", "LOCK TABLE maintenance"], ({ db }) =>
    db.execute("SELECT name FROM job_runs"),
  );
  await block.reached();
  await database.sql("INSERT INTO job_runs VALUES ('meanwhile', now())");
  await block.release();

  expect((await reading).rows).toEqual([{ name: "meanwhile" }]);
  await pool.close();
});

test("the endpoint that a Neon URL names reaches the proxy beside the timeouts", async ({ emptyDatabase }) => {
  const { url, endpoints } = await behindProxy(emptyDatabase.url);

  expect(await settingsAt(`${url}?sslmode=disable&options=endpoint%3Dep-quiet-1`)).toEqual(usual);
  expect(endpoints).toEqual(["endpoint=ep-quiet-1"]);
});
