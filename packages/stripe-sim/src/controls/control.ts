import { z } from "zod";
import { parseParams } from "../api/params.ts";
import type { Act, World } from "../world/world.ts";

export const id = z.string().min(1);
export const amount = z.int().positive();

/** A rule that a test may run, in the process or over HTTP, with the same checks on its arguments in both. */
export interface Control<Args extends unknown[] = never, Result = unknown> {
  rule: (world: World, ...args: Args) => Result;
  /** The names of the leading arguments. Every other field of the body belongs to a last argument of options. */
  names: string[];
  body: z.ZodObject;
}

export function control<Args extends unknown[], Result>(
  rule: (world: World, ...args: Args) => Result,
  leading: z.ZodRawShape = {},
  options: z.ZodRawShape = {},
): Control<Args, Result> {
  return { rule, names: Object.keys(leading), body: z.strictObject({ ...leading, ...options }) };
}

export function runControl(act: Act, { rule, names, body }: Control, fields: unknown): unknown {
  const parsed = parseParams(body, fields);
  const options = Object.fromEntries(Object.entries(parsed).filter(([name]) => !names.includes(name)));
  const args = [...names.map((name) => parsed[name]), options];
  return structuredClone(act((world) => rule(world, ...(args as never))));
}

/** The controls as methods, which take their rules' arguments without the world. */
export type Methods<Table> = {
  [Name in keyof Table]: Table[Name] extends Control<infer Args, infer Result> ? (...args: Args) => Result : never;
};

export function toMethods<Table extends Record<string, Control>>(act: Act, table: Table): Methods<Table> {
  const methods = Object.entries(table).map(([name, entry]) => {
    const method = (...args: unknown[]) => {
      const leading = Object.fromEntries(entry.names.map((field, index) => [field, args[index]]));
      return runControl(act, entry, { ...leading, ...(args[entry.names.length] as object | undefined) });
    };
    return [name, method];
  });
  return Object.fromEntries(methods) as Methods<Table>;
}
