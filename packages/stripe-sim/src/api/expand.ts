import type { Kind } from "../world/state.ts";
import { get, type World } from "../world/world.ts";
import { invalid } from "./errors.ts";
import { page } from "./paging.ts";

/** What a route answers with: an object of a kind, a list of them, or something with nothing to expand. */
export type Returns = Kind | { listOf: Kind } | null;

type Json = Record<string, unknown>;

/** Either an id that becomes its object, or a field that is absent until it is asked for. */
type Expansion = Kind | ((world: World, id: string) => unknown);

const maxDepth = 4;

const expansions: { [K in Kind]?: Record<string, Expansion> } = {
  balance_transaction: { source: "charge" },
  charge: {
    balance_transaction: "balance_transaction",
    customer: "customer",
    failure_balance_transaction: "balance_transaction",
    payment_intent: "payment_intent",
  },
  "checkout.session": {
    customer: "customer",
    line_items: (world, id) =>
      page(`/v1/checkout/sessions/${id}/line_items`, world.state.sessionDetails[id]?.lineItems ?? [], {}),
    payment_intent: "payment_intent",
  },
  payment_intent: { customer: "customer", latest_charge: "charge" },
};

type Expander = (world: World, object: Json) => void;

/** Checks the paths now and expands later, so that a bad path refuses a request before it has any effect. */
export function planExpansion(returns: Returns, paths: string[]): (world: World, result: object) => object {
  const expanders = paths.map((path) => {
    const fields = path.split(".");
    if (fields.length > maxDepth) {
      throw invalid(`You cannot expand more than ${maxDepth} levels of a property. Property: ${path}`, "expand");
    }
    return expander(returns, fields, path);
  });
  return (world, result) => {
    const copy = structuredClone(result) as Json;
    for (const expand of expanders) expand(world, copy);
    return copy;
  };
}

function expander(returns: Returns, [field, ...rest]: string[], path: string): Expander {
  if (field === undefined) return () => {};
  const refusal = () => invalid(`This property cannot be expanded (${path}).`, "expand");
  if (returns === null) throw refusal();

  if (typeof returns === "object") {
    if (field !== "data") throw refusal();
    const expandItem = expander(returns.listOf, rest, path);
    return (world, list) => (list.data as Json[]).forEach((item) => expandItem(world, item));
  }

  const fields = expansions[returns] ?? {};
  const expansion = Object.hasOwn(fields, field) && fields[field];
  if (!expansion) throw refusal();
  const expandChild = expander(typeof expansion === "string" ? expansion : null, rest, path);
  return (world, object) => {
    const value = object[field];
    if (typeof expansion === "function") object[field] = expansion(world, String(object.id));
    else if (typeof value === "string") object[field] = structuredClone(get(world, expansion, value));
    if (object[field]) expandChild(world, object[field] as Json);
  };
}
