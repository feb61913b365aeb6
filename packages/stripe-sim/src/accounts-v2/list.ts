import qs from "qs";
import type Stripe from "stripe";
import { z } from "zod";
import { isRevoked } from "../accounts/standing.ts";
import { pageOf } from "../api/paging.ts";
import { boolean, integer, text } from "../api/params.ts";
import type { World } from "../world/world.ts";
import { isKnownToV2 } from "./access.ts";
import { configurationsOf, toV2Account } from "./view.ts";

export const listFields = z
  .strictObject({
    applied_configurations: z.array(z.enum(["customer", "merchant", "recipient"])),
    closed: boolean,
    limit: integer(z.int().min(1).max(20)),
    page: text().regex(/^(after|before)\./, { error: "Not a page token." }),
  })
  .partial();

/** Newest first. A page is named by the URL of its neighbour, which repeats the filters. */
export function listV2Accounts(
  world: World,
  { page, ...filters }: z.output<typeof listFields>,
): Stripe.V2List<Stripe.V2.Core.Account> {
  const { applied_configurations: wanted = [], closed = false, limit } = filters;
  const [direction, id] = page?.split(".") ?? [];
  const goesBack = direction === "before";
  const matches = (account: Stripe.Account) => {
    const applied: string[] = configurationsOf(world, account);
    const isVisible = isKnownToV2(world, account) && !isRevoked(world, account);
    return !closed && isVisible && wanted.every((name) => applied.includes(name));
  };
  const cursor = goesBack ? { ending_before: id } : { starting_after: id };
  const { data, has_more: hasMore } = pageOf(world, "account", { limit, ...cursor }, { matches });
  const urlOf = (side: string, edge: Stripe.Account | undefined) =>
    edge ? `/v2/core/accounts?${qs.stringify({ ...filters, page: `${side}.${edge.id}` })}` : null;
  return {
    data: data.map((account) => toV2Account(world, account)),
    next_page_url: goesBack || hasMore ? urlOf("after", data.at(-1)) : null,
    previous_page_url: (goesBack ? hasMore : page) ? urlOf("before", data[0]) : null,
  };
}
