// Runs a script of the checkout, or one of its tools, on a Node that is new enough and with its packages installed.
import { join } from "node:path";
import { prepareCheckout, root } from "./checkout.js";
import { findNode } from "./node.js";
import { explainFailures, handOver } from "./run.js";

await explainFailures(() => {
  const node = findNode();
  prepareCheckout(node);
  const [program = "", ...args] = process.argv.slice(2);
  if (program.endsWith(".ts")) handOver(node, [program, ...args]);
  else handOver(node, args, join(root, "node_modules/.bin", program));
});
