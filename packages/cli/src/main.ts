/** Tunes Node, which has to happen before anything else is loaded, and then runs the program. */
import { enableCompileCache, registerHooks, type ResolveFnOutput } from "node:module";
import { setFlagsFromString } from "node:v8";

enableCompileCache();

// Node parses Drizzle's 180 kB manifest anew for each import of it or within it, which would be most of the time to start.
const resolved = new Map<string, ResolveFnOutput>();
registerHooks({
  resolve(specifier, context, next) {
    if (specifier.startsWith(".") && context.parentURL?.includes("/node_modules/drizzle-orm/"))
      return { url: new URL(specifier, context.parentURL).href, format: "module", shortCircuit: true };
    if (!specifier.startsWith("drizzle-orm")) return next(specifier, context);
    const found = resolved.get(specifier) ?? next(specifier, context);
    resolved.set(specifier, found);
    return { ...found, shortCircuit: true };
  },
});

// V8 would let garbage take 200 MB. That is worth it only for a command that stays up.
const staysUp = ["serve", "dev", "simulate"].some((name) => process.argv.includes(name));
if (!staysUp) setFlagsFromString("--semi-space-growth-factor=1");

await import("./program.ts");
