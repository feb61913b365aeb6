/** What a developer gets from `npm pack`, used outside the checkout with nothing but the examples in the docs. */
import { execFile, spawn } from "node:child_process";
import { once } from "node:events";
import { existsSync } from "node:fs";
import { mkdtemp, readFile, rm, writeFile } from "node:fs/promises";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { promisify } from "node:util";
import { gzipSync } from "node:zlib";
import { needProgram, openPage } from "@harness/browser.ts";
import { startCommand } from "@harness/command.ts";
import { webhookSecret } from "@harness/edge.ts";
import { test as withShop } from "@harness/shop.ts";
import { madeUpEvent, postWebhook } from "@harness/webhooks.ts";
import { apiCaller } from "@moneyspine/cli/api-caller";
import { rootDirectory } from "@moneyspine/cli/paths";
import type { StackAddresses } from "@moneyspine/cli/stack/stack";
import * as api from "@moneyspine/contract/api";
import { build } from "esbuild";
import { afterAll, beforeAll, describe, expect, test, vi } from "vitest";
import manifest from "../../package.json" with { type: "json" };

let project: string;

async function run(program: string, args: string[], cwd = project): Promise<string> {
  const { stdout } = await promisify(execFile)(program, args, { cwd }).catch((error: Error & { stdout: string }) => {
    throw new Error(`${error.message}\n${error.stdout}`);
  });
  return stdout;
}

async function examplesIn(page: string, language: string): Promise<string[]> {
  const blocks = (await readFile(join(rootDirectory, page), "utf8")).matchAll(/^```(\w*)\n(.*?)^```$/gms);
  return [...blocks].flatMap(([, written, code = ""]) => (written === language ? code : []));
}

beforeAll(async () => {
  project = await mkdtemp(join(tmpdir(), "moneyspine-shop-"));
  await run("npm", ["pack", "--pack-destination", project], rootDirectory);
  await writeFile(join(project, "package.json"), JSON.stringify({ private: true, type: "module" }));
  const packages = [`./moneyspine-${manifest.version}.tgz`, `@types/node@${manifest.devDependencies["@types/node"]}`];
  await run("npm", ["install", "--prefer-offline", "--no-audit", "--no-fund", "--no-update-notifier", ...packages]);

  for (const code of await examplesIn("docs/clients.md", "ts")) {
    const name = code.match(/^\/\/ ([\w.]+\.ts)\n/)?.[1];
    if (!name) throw new Error(`An example does not begin with its file's name:\n${code}`);
    await writeFile(join(project, name), code);
  }
}, 600_000);

afterAll(() => rm(project, { recursive: true, force: true }));

test("the docs' examples type-check, sell a lamp and verify its webhook", async () => {
  // Were the package's types to decay to `any`, the examples alone would still pass.
  const mistakes = `
    import type { BrowserClient } from "moneyspine/browser";
    import type { Client, WebhookEvent } from "moneyspine/client";
    // @ts-expect-error
    export const numberForText = (client: Client) => client.createOrder({ body: { currency: 978, lines: [] } });
    // @ts-expect-error
    export const servicesOnly = (buyer: BrowserClient) => buyer.refundOrder;
    // @ts-expect-error
    export const textForNumber = ({ data }: WebhookEvent<"order.paid">): string => data.order.paid_minor;`;
  await writeFile(join(project, "mistakes.ts"), mistakes);
  const compilerOptions = { strict: true, module: "nodenext", target: "es2022", types: ["node"], outDir: "out" };
  await writeFile(join(project, "tsconfig.json"), JSON.stringify({ compilerOptions }));

  expect(await run(join(rootDirectory, "node_modules/.bin/tsc"), [])).toBe("");
  const report = await run(process.execPath, ["--test", "--test-reporter=tap", "out/shop.test.js"]);
  expect(report).toMatch(/^ok 1 - a lamp that is paid for is shipped$/m);
});

test("the browser's module imports nothing and is under 6 KiB compressed", async () => {
  const script = await readFile(join(project, "node_modules/moneyspine/packages/cli/dist/browser.js"), "utf8");
  expect(script).not.toMatch(/^import /m);
  expect(gzipSync(script).length).toBeLessThan(6 * 1024);
});

withShop("the installed `serve` takes Stripe's events on its own public port", async ({ shop, stripe }) => {
  await shop.postponeJobs(...shop.core().jobs.map(({ name }) => name));
  const settings = { ...shop.environment, PORT: "0", EDGE_PORT: "0", STRIPE_WEBHOOK_SECRETS: webhookSecret };
  const command = startCommand(["serve"], settings, join(project, "node_modules/.bin/moneyspine"));
  const [, url = ""] = await command.printed(/"edge_url":"([^"]+)"/);
  const { order, session } = await shop.checkOut();

  const answer = await postWebhook({ url }, madeUpEvent("checkout.session.completed", await stripe.pay(session)));

  expect([answer.body, await shop.state(order)]).toEqual([{ duplicate: false, outcome: "applied" }, "paid"]);
  expect(await (await fetch(`${url}/readyz`)).json()).toMatchObject({ core: "ok", database: "ok" });
});

describe("with the installed command running", () => {
  let stack: StackAddresses;
  const newestOrder = async () => (await apiCaller(stack.coreUrl, stack.apiKey)(api.listOrders)).data[0];

  beforeAll(async () => {
    const { PATH, HOME, MONEYSPINE_CACHE } = process.env;
    const command = spawn(join(project, "node_modules/.bin/moneyspine"), ["dev", "--port", "any"], {
      cwd: project,
      env: { PATH, HOME, MONEYSPINE_CACHE },
      stdio: ["ignore", "ignore", "inherit", "ipc"],
    });
    const ended = once(command, "exit");
    const addresses = join(project, ".moneyspine/stack.json");
    await vi.waitUntil(() => existsSync(addresses) || command.exitCode !== null, { timeout: 110_000 });
    stack = JSON.parse(await readFile(addresses, "utf8")) as StackAddresses;
    return async () => {
      command.kill();
      await ended;
    };
  });

  test("the README's curl example gives a page on which the lamp is paid for", async ({ skip }) => {
    needProgram("curl", skip);
    const [example = "false"] = (await examplesIn("README.md", "sh")).filter((code) => code.includes("/v1/orders"));
    const script = example
      .replaceAll("http://127.0.0.1:8781", stack.coreUrl)
      .replaceAll("http://127.0.0.1:8783", stack.shopUrl);
    const answer = api.Order.parse(JSON.parse(await run("sh", ["-ec", script])));

    const page = await openPage(needProgram("chromium", skip));
    await page.goto(String(answer.payment_url));
    await page.getByRole("button", { name: "Pay", exact: true }).click();

    await expect
      .poll(newestOrder)
      .toMatchObject({ id: answer.id, paid_minor: 4900, fulfilment: { state: "delivered" } });
  });

  test("the docs' checkout page buys a poster in Chromium", async ({ skip }) => {
    const page = await openPage(needProgram("chromium", skip));
    const { outputFiles } = await build({
      stdin: {
        contents: `import { buyPoster } from "./checkout.ts"; buyPoster("${stack.edgeUrl}");`,
        resolveDir: project,
      },
      bundle: true,
      write: false,
    });

    // The demo shop stands in for the shop's own server: it mints the token and is the return page.
    await page.goto(stack.shopUrl);
    await page.locator("#poster").waitFor();
    await page.evaluate(outputFiles.map(({ text }) => text).join(""));
    await page.getByRole("button", { name: "Pay", exact: true }).click();
    await page.getByText("Your order is paid.").waitFor();

    expect(await newestOrder()).toMatchObject({ lines: [{ sku: "poster" }], paid_minor: 2000 });
  });
});
