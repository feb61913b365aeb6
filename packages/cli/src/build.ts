/** Makes what the published package ships: the command, the Worker's bundle, and the clients with their types. */
import { writeFile } from "node:fs/promises";
import { join } from "node:path";
import { writeDeclarations } from "@moneyspine/client/build/declarations";
import { bundleEntry, entryNames } from "@moneyspine/client/build/scripts";
import { bundleCommand } from "./command-bundle.ts";
import { distDirectory } from "./paths.ts";
import { bundleWorker } from "./stack/bundle.ts";

await bundleWorker();
await bundleCommand();
for (const name of entryNames) await writeFile(join(distDirectory, `${name}.js`), await bundleEntry(name));
writeDeclarations(join(distDirectory, "types"));
