import { Refusal } from "@moneyspine/contract";
import * as api from "@moneyspine/contract/api";
import { products } from "@moneyspine/db";
import { and, eq, type SQL } from "drizzle-orm";
import { byId, olderThan, toPage, type PageRequest } from "../../platform/database/paging.ts";
import { atomicRoute, route, type Route } from "../../platform/http/route.ts";
import type { Store } from "../../platform/store.ts";
import { findProduct, offerView, productView, readProducts, type Product, type RequireSeller } from "./product.ts";
import { publishProduct } from "./publish.ts";

export function catalogRoutes({ db }: Store, requireSeller: RequireSeller): Route[] {
  async function list<View>({ limit, cursor }: PageRequest, view: (product: Product) => View, only?: SQL) {
    const page = toPage(await readProducts(db, and(only, olderThan(products.id, cursor)), limit + 1), limit, byId);
    return { ...page, data: page.data.map(view) };
  }

  return [
    atomicRoute(api.publishProduct, async (tx, { params, body, caller }) => {
      const sellerId = body.seller === undefined ? null : (await requireSeller(tx, body.seller, "seller")).id;
      return productView(await publishProduct(tx, { sku: params.sku, terms: body, sellerId }, caller));
    }),
    route(api.getProduct, async ({ params, query }) => {
      const product = await findProduct(db, params.sku, query.version);
      if (!product) throw new Refusal("not_found", "There is no such product or version.");
      return productView(product);
    }),
    route(api.listProducts, ({ query }) => list(query, productView)),
    route(api.buyerListProducts, ({ query }) => list(query, offerView, eq(products.active, true))),
  ];
}
