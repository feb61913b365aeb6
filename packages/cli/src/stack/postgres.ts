import { execFileSync, spawn, type ChildProcess } from "node:child_process";
import { once } from "node:events";
import {
  chownSync,
  closeSync,
  existsSync,
  mkdirSync,
  openSync,
  readFileSync,
  renameSync,
  rmSync,
  writeFileSync,
} from "node:fs";
import { readFile } from "node:fs/promises";
import { join } from "node:path";
import { setTimeout } from "node:timers/promises";
import pg from "pg";
import { isRoot } from "../../bin/fetch.js";
import { findPostgres } from "../../bin/postgres.js";
import { SetupError } from "../../bin/run.js";

export interface ClusterOptions {
  /** Holds the cluster and its log. It is made if need be. */
  directory: string;
  port: number;
  password: string;
  settings?: Record<string, string>;
}

const startSeconds = 60;

/** PostgreSQL refuses to run as root. */
function serverUser(): { uid: number; gid: number } | undefined {
  const id = (flag: string) => Number(execFileSync("id", [flag, "nobody"], { encoding: "utf8" }));
  return isRoot ? { uid: id("-u"), gid: id("-g") } : undefined;
}

/** Starts a private PostgreSQL on loopback, making its cluster on first use. */
export async function startPostgres({ directory, port, password, settings }: ClusterOptions) {
  const bin = findPostgres();
  const user = serverUser();
  const logPath = join(directory, "postgres.log");
  const failure = (what: string) =>
    new SetupError(`${what}. The end of ${logPath}:\n${readFileSync(logPath, "utf8").slice(-1500)}`);
  mkdirSync(directory, { recursive: true, mode: 0o700 });
  if (user) chownSync(directory, user.uid, user.gid);

  // The other user may be unable to walk down to the folder, say through root's home. So it is handed over open.
  const base = user && process.platform === "linux" ? "/proc/self/fd/3" : directory;
  const run = (program: string, args: string[]): ChildProcess => {
    const [log, folder] = [openSync(logPath, "a"), openSync(directory, "r")];
    // In a process group of its own, so that Ctrl-C reaches us first and the core stops before its database.
    const child = spawn(join(bin, program), args, {
      ...user,
      cwd: "/",
      detached: true,
      stdio: ["ignore", log, log, folder],
    });
    [log, folder].forEach(closeSync);
    return child;
  };

  if (!existsSync(join(directory, "cluster"))) {
    rmSync(join(directory, "new"), { recursive: true, force: true });
    writeFileSync(join(directory, "password"), password);
    if (user) chownSync(join(directory, "password"), user.uid, user.gid);
    const access = ["--username=moneyspine", "--auth=scram-sha-256", `--pwfile=${base}/password`];
    const initdb = run("initdb", ["-D", `${base}/new`, ...access, "--encoding=UTF8", "--locale=C"]);
    await once(initdb, "exit");
    rmSync(join(directory, "password"));
    if (initdb.exitCode !== 0) throw failure("PostgreSQL could not make its cluster");
    renameSync(join(directory, "new"), join(directory, "cluster"));
  }

  const all = {
    port: String(port),
    listen_addresses: "127.0.0.1",
    unix_socket_directories: "",
    max_connections: "300",
    ...settings,
  };
  const server = run("postgres", [
    "-D",
    `${base}/cluster`,
    ...Object.entries(all).flatMap(([name, value]) => ["-c", `${name}=${value}`]),
  ]);
  const exited = once(server, "exit");
  const stop = () => void server.kill("SIGINT");
  process.once("exit", stop);
  const close = async () => {
    process.off("exit", stop);
    stop();
    await exited;
  };

  const leaveRunning = () => {
    process.off("exit", stop);
    server.unref();
  };
  const url = urlOf(password, port);
  for (let tries = 0; tries < startSeconds * 20 && server.exitCode === null; tries++) {
    if (await accepts(url)) return { url, close, leaveRunning };
    await setTimeout(50);
  }
  await close();
  throw failure("PostgreSQL did not start");
}

type Cluster = Omit<ClusterOptions, "port">;

const urlOf = (password: string, port: number | string) =>
  `postgres://moneyspine:${password}@127.0.0.1:${port}/postgres`;

/** The server that runs on this folder, whichever process started it. */
export async function runningPostgres({ directory, password }: Cluster) {
  const pidFile = join(directory, "cluster/postmaster.pid");
  const [pid, , , port = ""] = (await readFile(pidFile, "utf8").catch(() => "")).split("\n");
  const url = urlOf(password, port);
  // After a reboot the id may be another process's. Only our own server takes our password.
  if (!port || !(await accepts(url))) return undefined;
  return {
    url,
    async stop() {
      process.kill(Number(pid), "SIGINT");
      for (let tries = 0; tries < startSeconds * 20 && existsSync(pidFile); tries++) await setTimeout(50);
    },
  };
}

async function accepts(url: string): Promise<boolean> {
  const client = new pg.Client({ connectionString: url, connectionTimeoutMillis: 2000 });
  try {
    await client.connect();
    return true;
  } catch {
    return false;
  } finally {
    await client.end();
  }
}
