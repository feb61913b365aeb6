import { spawn } from "node:child_process";
import { once } from "node:events";
import { mkdtemp, rm } from "node:fs/promises";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { fileURLToPath } from "node:url";

// The published bundle is in `packages/cli/dist`, so this holds for it too.
const command = fileURLToPath(new URL("../../cli/bin/moneyspine.js", import.meta.url));

/** What finding or fetching Node and PostgreSQL takes. A shop's own DATABASE_URL or Stripe key must not get through. */
const inherited =
  /^(PATH|HOME|TMPDIR|XDG_\w+|MONEYSPINE_CACHE|(NPM_CONFIG|CONDA|MAMBA|SSL_CERT)_.+|\w+_PROXY|\w+_CA_(CERTS|BUNDLE))$/i;

type Addresses = Record<"coreUrl" | "edgeUrl" | "stripeUrl" | "databaseUrl" | "apiKey" | "stripeKey", string>;

/**
 * Runs `moneyspine dev` on scratch data. As a process of its own it can have a newer Node than the tests do, and is
 * out of reach of their fake timers and mocks.
 */
export async function runStack(settings: Record<string, string>) {
  const directory = await mkdtemp(join(tmpdir(), "moneyspine-stack-"));
  const environment = Object.fromEntries(Object.entries(process.env).filter(([name]) => inherited.test(name)));
  const child = spawn(process.execPath, [command, "dev", "--bare", "--port", "any", "--json", "--data", directory], {
    env: { ...environment, ...settings },
    // The channel carries nothing. Its closing stops the stack if the tests die.
    stdio: ["ignore", "pipe", "pipe", "ipc"],
  });
  const ended = once(child, "close").finally(() => rm(directory, { recursive: true, force: true }));

  const addresses = await new Promise<Addresses>((resolve, reject) => {
    let [answer, complaints] = ["", ""];
    child.stderr?.setEncoding("utf8").on("data", (text: string) => (complaints += text));
    child.stdout?.setEncoding("utf8").on("data", (text: string) => {
      answer += text;
      if (!answer.endsWith("\n}\n")) return;
      const parsed = JSON.parse(answer) as Addresses | { error: unknown };
      if (!("error" in parsed)) resolve(parsed);
    });
    ended.then(() => reject(new Error(`The test stack did not start.\n${complaints}`)), reject);
  });

  async function stop(): Promise<void> {
    child.kill("SIGTERM");
    await ended;
  }
  return { addresses, logPath: join(directory, "stack.log"), stop };
}
