import { existsSync, readdirSync, readFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { test } from "@harness/shop.ts";
import { checkNames } from "@moneyspine/cli/doctor/finding";
import { rootDirectory } from "@moneyspine/cli/paths";
import { noticeKinds } from "@moneyspine/contract";
import * as api from "@moneyspine/contract/api";
import { endpointEventTypes, importPermissions, permissions } from "@moneyspine/core";
import { expect } from "vitest";
import { documentedEventTypes, readDoc } from "./manual.ts";

const found = (text: string, pattern: RegExp) => [...text.matchAll(pattern)].map(([, name]) => String(name));

test("the runbook has an entry for each kind of notice, under its name", () => {
  expect(found(readDoc("runbook"), /^### (.+)\n\n[^#\n]/gm).toSorted()).toEqual(noticeKinds.toSorted());
});

test("every call that the runbook and the deployment page name exists", () => {
  const endpoints = Object.values<unknown>(api).filter((value): value is api.Endpoint => "access" in Object(value));
  const calls = endpoints.map(({ method, path }) => `${method.toUpperCase()} ${path.replaceAll(/\{\w+\}/g, "{id}")}`);
  const named = found(readDoc("runbook") + readDoc("deployment"), /`((?:GET|POST|PUT|DELETE) \/[^`?]+)/g);

  expect(named.length).toBeGreaterThan(noticeKinds.length);
  expect(named.filter((call) => !calls.includes(call))).toEqual([]);
});

test("the deployment page lists every check of the doctor's", () => {
  const section = readDoc("deployment")
    .split(/^## /m)
    .find((text) => text.includes("| Check |"));

  expect(found(String(section), /^\| `(\w+)` \|/gm)).toEqual(checkNames);
});

test("the Stripe page lists every permission, and the import's page those that it needs", () => {
  const listed = (page: string) => found(readDoc(page), /^\| `([^`]+: (?:Read|Write))` \|/gm);
  expect(listed("stripe")).toEqual(permissions.map(({ name }) => name));
  expect(listed("import")).toEqual(importPermissions.map(({ name }) => name));
});

test("the pages list the event types that the handlers take, and every metric", async ({ shop }) => {
  const metrics = await shop.call(api.getMetrics);

  expect(endpointEventTypes(shop.core())).toEqual({
    account: documentedEventTypes("account"),
    connected: documentedEventTypes("connected"),
  });
  expect(found(readDoc("runbook"), /^\| `(moneyspine_\w+)/gm)).toEqual(found(metrics, /^# TYPE (\w+)/gm));
});

test("every link between the pages leads to a page and a heading that exist", () => {
  const pages = ["README.md", ...readdirSync(join(rootDirectory, "docs")).map((name) => `docs/${name}`)];
  const read = (path: string) => readFileSync(join(rootDirectory, path), "utf8");
  const anchorOf = (heading: string) =>
    heading
      .toLowerCase()
      .replaceAll(/[^\w -]/g, "")
      .replaceAll(" ", "-");

  const broken = pages
    .filter((page) => page.endsWith(".md"))
    .flatMap((page) =>
      found(read(page), /\]\((?!https?:)([^)]+)\)/g).flatMap((target) => {
        const [file, anchor] = target.split("#");
        const path = file ? join(dirname(page), file) : page;
        const exists =
          existsSync(join(rootDirectory, path)) &&
          (!anchor ||
            found(read(path), /^#+ (.+)$/gm)
              .map(anchorOf)
              .includes(anchor));
        return exists ? [] : `${page}: ${target}`;
      }),
    );
  expect(broken).toEqual([]);
});
