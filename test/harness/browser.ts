import { spawnSync } from "node:child_process";
import axe from "axe-core";
import { chromium, type Page } from "playwright-core";
import { onTestFinished, type TestContext } from "vitest";

/** The path of a program that a test needs. Without it the test is skipped, except in CI, where it fails. */
export function needProgram(name: string, skip: TestContext["skip"], debianPackage = name): string {
  const path = spawnSync("sh", ["-c", `PATH=$PATH:/usr/sbin command -v ${name}`], { encoding: "utf8" }).stdout.trim();
  if (path) return path;
  const advice = `This test needs ${name}. On Debian: apt-get install ${debianPackage}`;
  if (process.env.CI) throw new Error(advice);
  console.warn(`Skipped. ${advice}`);
  return skip(advice);
}

/** A page in real Chromium, which can reach nothing but loopback. */
export async function openPage(executablePath: string): Promise<Page> {
  const args = ["--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1", "--no-proxy-server"];
  const browser = await chromium.launch({ executablePath, args });
  onTestFinished(() => browser.close());
  return browser.newPage();
}

/** What axe-core finds wrong with the page, by all of its rules. It is evaluated, because the pages allow no script. */
export async function accessibilityFaults(page: Page): Promise<string[]> {
  await page.evaluate(axe.source);
  const { violations } = await page.evaluate<axe.AxeResults>(
    "axe.run({ preload: false, resultTypes: ['violations'] })",
  );
  return violations.map(({ id, nodes }) => `${id}: ${nodes[0]?.html}`);
}
