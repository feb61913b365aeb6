/** Makes what the published package ships: the command, the Worker's bundle, and the clients with their types. */
import { join } from "node:path";
import { writeDeclarations } from "@moneyspine/client/build/declarations";
import { bundleCommand, writeClients } from "./dist-bundles.ts";
import { distDirectory } from "./paths.ts";
import { bundleWorker } from "./stack/bundle.ts";

await bundleWorker();
await bundleCommand();
await writeClients();
writeDeclarations(join(distDirectory, "types"));
