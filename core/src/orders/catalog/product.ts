import { productPrices, products, productTaxRates, productVersions, sellers } from "@moneyspine/db";
import { ppmToPercent } from "@moneyspine/money";
import { and, desc, eq, type SQL } from "drizzle-orm";
import { isAnyOf } from "../../platform/database/paging.ts";
import type { Queries } from "../../platform/database/pool.ts";
import { prepared, type Given } from "../../platform/database/prepared.ts";

/** Finds a seller by the shop's id, or refuses `field`. The composition root hands it down. */
export type RequireSeller = (db: Queries, externalId: string, field: string) => Promise<typeof sellers.$inferSelect>;

/** Refuses `field` if the seller could not be paid for it. */
export type AdmitSeller = (db: Queries, sellerId: string, field: string) => Promise<void>;

/** A product at one of its versions. */
export type Product = typeof products.$inferSelect & {
  terms: typeof productVersions.$inferSelect;
  seller: typeof sellers.$inferSelect | null;
  prices: (typeof productPrices.$inferSelect)[];
  taxRates: (typeof productTaxRates.$inferSelect)[];
};

const selectProducts = (db: Queries, version?: number) =>
  db
    .select({ product: products, terms: productVersions, seller: sellers })
    .from(products)
    .innerJoin(
      productVersions,
      and(eq(productVersions.productId, products.id), eq(productVersions.version, version ?? products.currentVersion)),
    )
    .leftJoin(sellers, eq(sellers.id, productVersions.sellerId));

const onSale = prepared((db, { skus }: Given<"skus">) =>
  selectProducts(db).where(and(isAnyOf(products.sku, skus), eq(products.active, true))),
);

const pricesOf = prepared((db, { versionIds }: Given<"versionIds">) =>
  db.select().from(productPrices).where(isAnyOf(productPrices.versionId, versionIds)).orderBy(productPrices.currency),
);

const taxRatesOf = prepared((db, { versionIds }: Given<"versionIds">) =>
  db
    .select()
    .from(productTaxRates)
    .where(isAnyOf(productTaxRates.versionId, versionIds))
    .orderBy(productTaxRates.country),
);

/** Reads products, newest first, at their current version or at the one given. */
export async function readProducts(db: Queries, where: SQL | undefined, limit: number, version?: number) {
  return withPrices(db, await selectProducts(db, version).where(where).orderBy(desc(products.id)).limit(limit));
}

export async function productsOnSale(db: Queries, skus: string[]): Promise<Product[]> {
  return withPrices(db, skus.length > 0 ? await onSale(db, { skus }) : []);
}

async function withPrices(db: Queries, rows: Awaited<ReturnType<typeof selectProducts>>): Promise<Product[]> {
  if (rows.length === 0) return [];
  // A version never changes, so these need not share a snapshot with the rows.
  const versionIds = rows.map(({ terms }) => terms.id);
  const [prices, taxRates] = await Promise.all([pricesOf(db, { versionIds }), taxRatesOf(db, { versionIds })]);

  return rows.map(({ product, terms, seller }): Product => ({
    ...product,
    terms,
    seller,
    prices: prices.filter(({ versionId }) => versionId === terms.id),
    taxRates: taxRates.filter(({ versionId }) => versionId === terms.id),
  }));
}

export async function findProduct(db: Queries, sku: string, version?: number): Promise<Product | undefined> {
  const [product] = await readProducts(db, eq(products.sku, sku), 1, version);
  return product;
}

export function offerView({ sku, kind, terms, prices }: Product) {
  return {
    sku,
    name: terms.name,
    description: terms.description,
    kind,
    prices: prices.map(({ currency, unitAmountMinor, creditMinor }) => ({
      currency,
      unit_amount_minor: unitAmountMinor,
      credit_minor: creditMinor ?? undefined,
    })),
    ...terms.kindTerms,
    tax_inclusive: terms.taxInclusive,
  };
}

export function productView(product: Product) {
  return {
    id: product.id,
    ...offerView(product),

    active: product.active,
    version: product.terms.version,
    seller: product.seller?.externalId ?? null,
    tax_liable: product.terms.taxLiable,
    tax_rates: product.taxRates.map(({ country, ratePpm, treatment }) => ({
      country,
      percent: ppmToPercent(ratePpm),
      treatment,
    })),
    published_at: product.terms.publishedAt,
  };
}
