import { z } from "zod";
import type { Kind } from "../world/state.ts";
import { get, type Field, type World } from "../world/world.ts";
import { planExpansion, type Returns } from "./expand.ts";
import { collectionPath, listParams, pageOf } from "./paging.ts";
import { parseParams, text } from "./params.ts";

export interface Route {
  method: "DELETE" | "GET" | "POST";
  /** May hold one `:id`. */
  path: string;
  returns?: Returns;
  /** Validates, and returns the execution. They are apart because Stripe stores only the errors of the second. */
  prepare(params: Record<string, unknown>, id: string): (world: World) => object;
}

interface Definition<Schema extends z.ZodType> extends Pick<Route, "method" | "path"> {
  params: Schema;
  returns: Returns;
  run: (world: World, params: z.output<Schema>, id: string) => object;
}

export const noParams = z.strictObject({});

const expandParams = z.object({ expand: z.array(text()).default([]) });

export function route<Schema extends z.ZodType>({ method, path, params, returns, run }: Definition<Schema>): Route {
  return {
    method,
    path,
    returns,
    prepare({ expand: paths, ...rest }, id) {
      const parsed = parseParams(params, rest);
      const expand = planExpansion(returns, parseParams(expandParams, { expand: paths }).expand);
      return (world) => expand(world, run(world, parsed, id));
    },
  };
}

export function retrieveRoute(kind: Kind): Route {
  return route({
    method: "GET",
    path: `${collectionPath(kind)}/:id`,
    params: noParams,
    returns: kind,
    run: (world, _params, id) => get(world, kind, id),
  });
}

/** Lists a kind by `created` and by fields that `where` can look up, the most telling first. */
export function listRoute<K extends Kind>(kind: K, fields: Field<K>[] = []): Route {
  const filters: z.ZodRawShape = Object.fromEntries(fields.map((field) => [field, text().optional()]));
  return route({
    method: "GET",
    path: collectionPath(kind),
    params: z.strictObject({ ...filters, ...listParams.shape }),
    returns: { listOf: kind },
    run(world, params) {
      const having = Object.fromEntries(
        fields.map((field): unknown[] => [field, Reflect.get(params, field)]),
      ) as object;
      return pageOf(world, kind, params, { having });
    },
  });
}
