import { spawn } from "node:child_process";
import { once } from "node:events";
import { mkdtemp, rm } from "node:fs/promises";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { rootDirectory } from "@moneyspine/cli/paths";
import type { Environment } from "@moneyspine/core";
import { expect, onTestFinished } from "vitest";

/** Made by the global set-up. It starts in half the time that the source takes. */
export const bundledCommand = join(rootDirectory, "packages/cli/dist/main.mjs");

export const sourceCommand = join(rootDirectory, "packages/cli/src/main.ts");

/** Starts `moneyspine` as a real process, with none of this machine's own settings. It ends with the test. */
export function startCommand(args: string[], environment: Environment = {}, main = bundledCommand) {
  const { PATH, HOME, MONEYSPINE_CACHE } = process.env;
  const child = spawn(process.execPath, [main, ...args], {
    env: { PATH, HOME, MONEYSPINE_CACHE, ...environment },
  });
  const output = { stdout: "", stderr: "" };
  for (const name of ["stdout", "stderr"] as const) {
    child[name].setEncoding("utf8").on("data", (text: string) => (output[name] += text));
  }
  const ended = once(child, "close").then(() => ({ ...output, exitCode: child.exitCode }));
  const stop = (signal: NodeJS.Signals = "SIGTERM") => {
    child.kill(signal);
    return ended;
  };
  onTestFinished(async () => {
    await stop();
  });
  return {
    ended,
    stop,
    async printed(pattern: RegExp, stream: keyof typeof output = "stdout"): Promise<string[]> {
      await expect.poll(() => pattern.test(output[stream]) || child.exitCode !== null).toBe(true);
      const match = output[stream].match(pattern);
      if (!match) throw new Error(`The command ended early.\n${output.stdout}${output.stderr}`);
      return match;
    },
  };
}

export const runCommand = (args: string[], environment?: Environment) => startCommand(args, environment).ended;

/** `moneyspine serve` on a free port, once it listens. */
export async function serveCore(environment: Environment) {
  const command = startCommand(["serve"], { ...environment, PORT: "0" });
  const [, url = ""] = await command.printed(/"url":"([^"]+)"/);
  async function forward(request: Request): Promise<Response> {
    const { method } = request;
    const headers = [...request.headers].filter(([name]) => !/^(host|connection|content-length)$/.test(name));
    const { pathname, search } = new URL(request.url);
    const body = method === "GET" ? undefined : await request.arrayBuffer();
    return fetch(url + pathname + search, { method, headers, body }).catch(() => new Response(null, { status: 502 }));
  }
  return { ...command, url, forward };
}

export async function scratchDirectory(): Promise<string> {
  const directory = await mkdtemp(join(tmpdir(), "moneyspine-scratch-"));
  onTestFinished(() => rm(directory, { recursive: true, force: true }));
  return directory;
}
