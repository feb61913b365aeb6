/** Plants each bug in a process of its own, or only those whose name holds the text given. */
import { spawnSync } from "node:child_process";
import { join } from "node:path";
import { bugs } from "./bugs.ts";

const [part = ""] = process.argv.slice(2);
for (const name of Object.keys(bugs).filter((each) => each.includes(part))) {
  const { status } = spawnSync(process.execPath, [join(import.meta.dirname, "plant.ts"), name], { stdio: "inherit" });
  if (status !== 0) process.exitCode = 1;
}
