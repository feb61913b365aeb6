import { Refusal } from "@moneyspine/contract";
import * as api from "@moneyspine/contract/api";
import { products } from "@moneyspine/db";
import { and, eq, type SQL } from "drizzle-orm";
import { byId, olderThan, toPage, type PageRequest } from "../../platform/database/paging.ts";
import { atomicRoute, route, type Route } from "../../platform/http/route.ts";
import type { Pipeline } from "../context.ts";
import { findProduct, offerView, productView, readProducts, type RequireSeller } from "./product.ts";
import { publishProduct } from "./publish.ts";

export function catalogRoutes({ db, kinds }: Pipeline, requireSeller: RequireSeller): Route[] {
  const list = async ({ limit, cursor }: PageRequest, only?: SQL) =>
    toPage(await readProducts(db, and(only, olderThan(products.id, cursor)), limit + 1), limit, byId);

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
    route(api.listProducts, ({ query }) => list(query).then((page) => ({ ...page, data: page.data.map(productView) }))),
    route(api.buyerListProducts, async ({ query }) => {
      const page = await list(query, eq(products.active, true));
      const soldOut: string[] = [];
      for (const kind of Object.values(kinds)) soldOut.push(...((await kind.soldOut?.(db, page.data.map(byId))) ?? []));
      return {
        ...page,
        data: page.data.map((product) => ({ ...offerView(product), sold_out: soldOut.includes(product.id) })),
      };
    }),
  ];
}
