import { globSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { pathToFileURL } from "node:url";
import { parseSync, type Statement } from "oxc-parser";
import type { Mutation } from "./mutations.ts";

const root = join(import.meta.dirname, "../..");
const marker = /^ *\/\/ guard: ([\w-]+)\s+/gm;

/** Every `// guard: name` comment in the product, with where the statement after it starts. */
export function findGuards() {
  return globSync("{core,packages/*}/src/**/*.ts", { cwd: root }).flatMap((file) => {
    const path = join(root, file);
    const source = readFileSync(path, "utf8");
    return [...source.matchAll(marker)].map(({ 0: comment, 1: name, index }) => ({
      name,
      path,
      source,
      start: index + comment.length,
    }));
  });
}

/** The outermost node that starts there. */
function nodeAt(node: unknown, start: number): Statement | undefined {
  if (typeof node !== "object" || node === null) return undefined;
  if ("start" in node && node.start === start) return node as Statement;
  return Object.values(node).reduce<Statement | undefined>((found, child) => found ?? nodeAt(child, start), undefined);
}

/** The source of each file that a bug changes, by URL. It throws if a guard is gone or has changed its form. */
export function plantedSources(mutations: Record<string, Mutation>): Map<string, string> {
  const guards = findGuards();
  const edits = Object.entries(mutations).map(([name, mutate]) => {
    const [guard, ...more] = guards.filter((each) => each.name === name);
    if (!guard || more.length > 0) throw new Error(`Exactly one statement must be marked "// guard: ${name}"`);
    const { path, source, start } = guard;
    const statement = nodeAt(parseSync(path, source).program.body, start);
    if (!statement) throw new Error(`No statement follows the guard ${name}`);
    return { path, source, ...mutate(statement, (node) => source.slice(node.start, node.end)) };
  });
  const planted = new Map<string, string>();
  for (const { path, source, start, end, text } of edits.toSorted((left, right) => right.start - left.start)) {
    const url = pathToFileURL(path).href;
    const before = planted.get(url) ?? source;
    planted.set(url, before.slice(0, start) + text + before.slice(end));
  }
  return planted;
}
