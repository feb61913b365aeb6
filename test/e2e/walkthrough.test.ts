import { execFile } from "node:child_process";
import { promisify } from "node:util";
import { needProgram } from "@harness/browser.ts";
import { scratchDirectory } from "@harness/command.ts";
import { startDev } from "@harness/stack.ts";
import { rootDirectory } from "@moneyspine/cli/paths";
import { expect, test } from "vitest";
import { readDoc } from "./manual.ts";

test("the walkthrough's commands print what the page says that they do", async ({ skip }) => {
  for (const program of ["curl", "jq"]) needProgram(program, skip);
  const [start, ...blocks] = [...readDoc("walkthrough").matchAll(/^```(\w+)\n(.*?)^```$/gms)];
  const joined = (isCommand: boolean) =>
    blocks.flatMap(([, language, text]) => ((language === "sh") === isCommand ? text : [])).join("");
  expect(start?.[2]).toMatch(/^npm start -- --bare --data /);

  const directory = await scratchDirectory();
  const stack = await startDev(directory, {}, undefined, ["--bare"]);
  const script = joined(true).replaceAll("http://127.0.0.1:8783", stack.shopUrl);
  const { PATH, HOME, MONEYSPINE_CACHE } = process.env;
  const { stdout } = await promisify(execFile)("bash", ["-eo", "pipefail", "-c", script], {
    cwd: rootDirectory,
    env: { PATH, HOME, MONEYSPINE_CACHE, DATA: directory },
  });
  expect(stdout.replaceAll("\r", "")).toBe(joined(false));
});
