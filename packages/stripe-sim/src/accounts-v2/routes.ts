import { z } from "zod";
import type { Route } from "../api/route.ts";
import { parseFields } from "../api/v2.ts";
import type { World } from "../world/world.ts";
import { accountForV2, assertV2Enabled } from "./access.ts";
import { createV2Account } from "./create.ts";
import { createV2Link, linkFields } from "./links.ts";
import { listFields, listV2Accounts } from "./list.ts";
import { accountFields, include } from "./params.ts";
import { toV2Account } from "./view.ts";

/** v2 stores no error under an idempotency key, so validation need not be kept apart from execution. */
function route<Schema extends z.ZodType>(
  method: Route["method"],
  path: string,
  schema: Schema,
  run: (world: World, fields: z.output<Schema>, id: string) => object,
): Route {
  return {
    method,
    path,
    prepare: (fields, id) => (world) => {
      assertV2Enabled(world);
      return run(world, parseFields(schema, fields), id);
    },
  };
}

export const v2AccountRoutes = [
  route("POST", "/v2/core/accounts", accountFields, createV2Account),
  route("GET", "/v2/core/accounts", listFields, listV2Accounts),
  route("GET", "/v2/core/accounts/:id", z.strictObject({ include }).partial(), (world, fields, id) =>
    toV2Account(world, accountForV2(world, id), fields.include),
  ),
  route("POST", "/v2/core/account_links", linkFields, createV2Link),
];
