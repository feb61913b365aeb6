import { execFileSync, spawn } from "node:child_process";
import { once } from "node:events";
import { chmod, mkdtemp, rm, writeFile } from "node:fs/promises";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { freePorts } from "@moneyspine/cli/stack/plan";
import { isRoot } from "../../packages/cli/bin/fetch.js";

const PATH = `${process.env.PATH}:/usr/sbin`;

/** Fails before any time is spent, if pgbouncer is missing. */
export function needPooler(): void {
  try {
    execFileSync("pgbouncer", ["--version"], { env: { PATH } });
  } catch (cause) {
    throw new Error("This needs pgbouncer. On Debian: apt-get install pgbouncer", { cause });
  }
}

/** PgBouncer in transaction mode, with this many connections to the database, and otherwise as it comes. */
export async function startPooler(databaseUrl: string, size: number) {
  const direct = new URL(databaseUrl);
  const directory = await mkdtemp(join(tmpdir(), "moneyspine-pooler-"));
  await chmod(directory, 0o755);
  const url = Object.assign(new URL(direct), { port: String(await freePorts()) });
  const [settings, users] = [join(directory, "pgbouncer.ini"), join(directory, "pgbouncer.users")];
  await writeFile(users, `"${direct.username}" "${direct.password}"\n`);
  await writeFile(
    settings,
    [
      "[databases]",
      `* = host=127.0.0.1 port=${direct.port}`,
      "[pgbouncer]",
      "listen_addr = 127.0.0.1",
      `listen_port = ${url.port}`,
      "unix_socket_dir =",
      "auth_type = plain",
      `auth_file = ${users}`,
      "pool_mode = transaction",
      `default_pool_size = ${size}`,
      "log_connections = 0",
      "log_disconnections = 0",
    ].join("\n"),
  );
  const pooler = spawn("pgbouncer", [...(isRoot ? ["--user=nobody"] : []), settings], { env: { PATH } });
  process.once("exit", () => pooler.kill());
  const exited = once(pooler, "exit");
  let log = "";
  await new Promise((resolve, reject) => {
    pooler.stderr.on("data", (text: Buffer) => (log += text.toString()).includes("process up") && resolve(undefined));
    void exited.then(() => reject(new Error(`pgbouncer did not start.\n${log}`)));
  });
  return {
    url: url.href,
    async close() {
      if (pooler.kill()) await exited;
      await rm(directory, { recursive: true });
    },
  };
}
