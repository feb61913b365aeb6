import { join } from "node:path";
import { fetchProgram } from "./fetch.js";

/** The path of a Node 22.19 or later: the one running, or else a fetched one. */
export function findNode() {
  const [major = 0, minor = 0] = process.versions.node.split(".").map(Number);
  // Node 23 runs TypeScript only from 23.6.
  if (major >= 24 || (major === 23 && minor >= 6) || (major === 22 && minor >= 19)) return process.execPath;
  const program = { title: "Node 24", conda: "nodejs=24", npm: "node@24.24.0", npmBin: "node_modules/node/bin" };
  return join(fetchProgram(program), "node");
}
