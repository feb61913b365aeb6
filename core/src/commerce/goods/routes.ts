import { Refusal } from "@moneyspine/contract";
import * as api from "@moneyspine/contract/api";
import { findProduct } from "../../orders/catalog/product.ts";
import type { Queries } from "../../platform/database/pool.ts";
import { atomicRoute, route, type Route } from "../../platform/http/route.ts";
import type { Store } from "../../platform/store.ts";
import { readStock, setStock } from "./stock.ts";

async function productIdOf(db: Queries, sku: string): Promise<string> {
  const product = await findProduct(db, sku);
  if (!product) throw new Refusal("not_found", `There is no product ${sku}.`);
  return product.id;
}

export function stockRoutes({ db }: Store): Route[] {
  return [
    atomicRoute(api.setStock, async (tx, { params, body }) =>
      setStock(tx, await productIdOf(tx, params.sku), body.on_hand),
    ),
    route(api.getStock, async ({ params }) => readStock(db, await productIdOf(db, params.sku))),
  ];
}
