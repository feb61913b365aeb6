import { spawnSync } from "node:child_process";
import { existsSync, mkdirSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { createRequire } from "node:module";
import { tmpdir } from "node:os";
import { dirname, join, relative, resolve } from "node:path";
import { entryNames } from "./scripts.ts";

const root = join(import.meta.dirname, "../../../..");
const entries = entryNames.map((name) => join(root, `packages/client/src/${name}.ts`));

const declarationOf = (folder: string, source: string) => join(folder, relative(root, source).replace(/ts$/, "d.ts"));

/** Writes the declarations of the published entry points, and of what they refer to, in the checkout's own layout. */
export function writeDeclarations(destination: string): void {
  const scratch = mkdtempSync(join(tmpdir(), "moneyspine-types-"));
  try {
    const complaints = emit(scratch);
    rmSync(destination, { recursive: true, force: true });
    // A set's loop also visits what is added on the way.
    const sources = new Set(entries);
    for (const source of sources) {
      const [from, to] = [declarationOf(scratch, source), declarationOf(destination, source)];
      if (!existsSync(from)) throw new Error(`${source} has no declarations.\n${complaints}`);
      mkdirSync(dirname(to), { recursive: true });
      writeFileSync(to, portable(readFileSync(from, "utf8"), source, sources));
    }
  } finally {
    rmSync(scratch, { recursive: true });
  }
}

/** Returns the compiler's complaints. It leaves out a file that it complains of, which matters only if that ships. */
function emit(outDir: string): string {
  const compilerOptions = {
    noEmit: false,
    noCheck: true,
    declaration: true,
    emitDeclarationOnly: true,
    rootDir: root,
    outDir,
    typeRoots: [join(root, "node_modules/@types")],
  };
  const project = join(outDir, "tsconfig.json");
  // Reached only through node_modules, a package would count as a library and get no declarations.
  const include = ["contract", "money"].map((name) => join(root, "packages", name, "src"));
  const exclude = [join(root, "**/*.test.ts")];
  const settings = { extends: join(root, "tsconfig.json"), compilerOptions, files: entries, include, exclude };
  writeFileSync(project, JSON.stringify(settings));
  const compiler = join(root, "node_modules/typescript/bin/tsc");
  const { stdout, stderr } = spawnSync(process.execPath, [compiler, "-p", project], { encoding: "utf8" });
  return stdout + stderr;
}

/** Points each import at something that the installed package has, and adds the workspace's files to `sources`. */
function portable(text: string, source: string, sources: Set<string>): string {
  return text.replaceAll(/(?<=from "|import\(")(?:\.|@moneyspine\/)[^"]+/g, (specifier) => {
    const target = specifier.startsWith(".")
      ? resolve(dirname(source), specifier.replace(/js$/, "ts"))
      : createRequire(source).resolve(specifier);
    sources.add(target);
    return `./${relative(dirname(source), target).replace(/ts$/, "js")}`;
  });
}
