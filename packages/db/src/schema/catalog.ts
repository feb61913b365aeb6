import { productKinds, ratedTaxTreatments, taxLiabilities, taxTreatments } from "@moneyspine/contract";
import type { KindTerms } from "@moneyspine/contract/api";
import { sql } from "drizzle-orm";
import { boolean, check, integer, jsonb, pgTable, primaryKey, text, unique } from "drizzle-orm/pg-core";
import { closedSet, currencyCode, instant, minor, quotedList } from "./columns.ts";
import { sellers } from "./parties.ts";

export const products = pgTable(
  "products",
  {
    id: text("id").primaryKey(),
    sku: text("sku").notNull().unique(),
    kind: text("kind", { enum: productKinds }).notNull(),
    active: boolean("active").notNull(),
    currentVersion: integer("current_version").notNull(),
  },
  (t) => [closedSet("products", t.kind, productKinds)],
);

export const productVersions = pgTable(
  "product_versions",
  {
    id: text("id").primaryKey(),
    productId: text("product_id")
      .notNull()
      .references(() => products.id),
    version: integer("version").notNull(),
    name: text("name").notNull(),
    description: text("description"),
    sellerId: text("seller_id").references(() => sellers.id),
    taxInclusive: boolean("tax_inclusive").notNull(),
    taxLiable: text("tax_liable", { enum: taxLiabilities }).notNull(),
    /** The terms of its kind, as the API writes them. */
    kindTerms: jsonb("kind_terms").$type<KindTerms>().notNull().default({}),
    publishedAt: instant("published_at").notNull(),
  },
  (t) => [
    unique("product_versions_number").on(t.productId, t.version),
    closedSet("product_versions", t.taxLiable, taxLiabilities),
    check("product_versions_liable_seller_named", sql`${t.taxLiable} = 'platform' OR ${t.sellerId} IS NOT NULL`),
  ],
);

const versionId = () =>
  text("version_id")
    .notNull()
    .references(() => productVersions.id);

export const productPrices = pgTable(
  "product_prices",
  {
    versionId: versionId(),
    currency: currencyCode("currency").notNull(),
    unitAmountMinor: minor("unit_amount_minor").notNull(),
    /** What a credit pack puts in the wallet. */
    creditMinor: minor("credit_minor"),
  },
  (t) => [
    primaryKey({ name: "product_prices_pkey", columns: [t.versionId, t.currency] }),
    check("product_prices_not_negative", sql`${t.unitAmountMinor} >= 0`),
  ],
);

export const productTaxRates = pgTable(
  "product_tax_rates",
  {
    versionId: versionId(),
    /** `*` stands for every country without a row of its own. */
    country: text("country").notNull(),
    ratePpm: integer("rate_ppm").notNull(),
    treatment: text("treatment", { enum: taxTreatments }).notNull(),
  },
  (t) => [
    primaryKey({ name: "product_tax_rates_pkey", columns: [t.versionId, t.country] }),
    closedSet("product_tax_rates", t.treatment, taxTreatments),
    check(
      "product_tax_rates_rate_fits",
      sql`${t.ratePpm} = 0 OR (${t.ratePpm} BETWEEN 1 AND 1000000 AND ${t.treatment} IN (${quotedList(ratedTaxTreatments)}))`,
    ),
  ],
);
