#!/usr/bin/env node
// The entry of the `moneyspine` command. This folder is plain JavaScript that Node 20 can run.
import { join } from "node:path";
import { isCheckout, prepareCheckout, root } from "./checkout.js";
import { findNode } from "./node.js";
import { explainFailures, handOver } from "./run.js";

await explainFailures(async () => {
  const node = findNode();
  if (isCheckout) prepareCheckout(node);
  const main = join(root, "packages/cli", isCheckout ? "src/main.ts" : "dist/main.js");
  if (node === process.execPath) await import(main);
  else handOver(node, [main, ...process.argv.slice(2)]);
});
