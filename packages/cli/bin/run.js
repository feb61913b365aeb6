import { spawn, spawnSync } from "node:child_process";
import { constants } from "node:os";
import { delimiter, dirname } from "node:path";

export class SetupError extends Error {
  /** @override */
  name = "SetupError";
}

/** @param {() => void | Promise<void>} work */
export async function explainFailures(work) {
  try {
    await work();
  } catch (error) {
    if (!(error instanceof SetupError)) throw error;
    console.error(error.message);
    process.exitCode = 1;
  }
}

/**
 * The environment in which `node` is the Node that every program finds.
 * @param {string} node
 */
export function environmentWith(node) {
  return { ...process.env, PATH: `${dirname(node)}${delimiter}${process.env.PATH}` };
}

/**
 * Runs a set-up step to its end. Its output is shown only if it fails, and never on standard output.
 * @param {string} program
 * @param {string[]} args
 * @param {import("node:child_process").SpawnSyncOptions} [options]
 */
export function runStep(program, args, options) {
  const { status, error, stdout, stderr } = spawnSync(program, args, {
    ...options,
    encoding: "utf8",
    maxBuffer: 2 ** 26,
  });
  if (status !== 0)
    throw new SetupError(`${[program, ...args].join(" ")} failed.\n${error?.message ?? stdout + stderr}`);
}

/**
 * The output of a program that may not be there.
 * @param {string} program
 * @param {string[]} args
 */
export function ask(program, args) {
  const { status, stdout } = spawnSync(program, args, { encoding: "utf8" });
  return status === 0 ? stdout.trim() : undefined;
}

/**
 * Runs a program in this process's stead: it gets our signals, and we end as it does.
 * @param {string} node
 * @param {string[]} args
 * @param {string} [tool] The program to run, when it is not Node itself.
 */
export function handOver(node, args, tool) {
  // The channel carries nothing. Its closing tells the command that this process was killed.
  /** @type {import("node:child_process").StdioOptions} */
  const stdio = tool ? "inherit" : ["inherit", "inherit", "inherit", "ipc"];
  const child = spawn(tool ?? node, args, { stdio, env: environmentWith(node) });
  for (const signal of /** @type {const} */ (["SIGINT", "SIGTERM", "SIGHUP"]))
    process.on(signal, () => child.kill(signal));
  process.on("disconnect", () => child.kill("SIGTERM"));
  child.on("exit", (code, signal) => process.exit(code ?? 128 + (signal ? constants.signals[signal] : 0)));
}
