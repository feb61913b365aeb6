import { fileURLToPath } from "node:url";

// This file is as deep in `src/` as the published bundle is in `dist/`, so these hold for both.
const fromHere = (path: string) => fileURLToPath(new URL(path, import.meta.url));

export const rootDirectory = fromHere("../../../");
export const migrationsDirectory = fromHere("../../../drizzle");
export const distDirectory = fromHere("../dist");
export const workerBundlePath = fromHere("../dist/worker.js");

/** False in the installed package, which ships built. */
export const runsFromSource = import.meta.url.endsWith(".ts");
