import { Refusal } from "@moneyspine/contract";
import { kindTerms, type productTerms } from "@moneyspine/contract/api";
import { productPrices, products, productTaxRates, productVersions } from "@moneyspine/db";
import { percentToPpm } from "@moneyspine/money";
import { eq } from "drizzle-orm";
import type { z } from "zod";
import { audit } from "../../platform/audit/record.ts";
import { one } from "../../platform/database/pool.ts";
import { lockName, type Tx } from "../../platform/database/transaction.ts";
import { fingerprint } from "../../platform/json.ts";
import { findProduct, productView, readProducts, type Product } from "./product.ts";

type Terms = Omit<z.output<typeof productTerms>, "kind"> & Pick<Product, "kind">;

/** What a version holds, in a form that compares equal however the lists were ordered. */
const substance = (terms: Terms | ReturnType<typeof productView>) =>
  fingerprint([
    terms.name,
    terms.description ?? null,
    terms.seller ?? null,
    terms.tax_inclusive,
    terms.tax_liable,
    kindTerms.parse(terms),
    terms.prices.map(fingerprint).toSorted(),
    terms.tax_rates.map(fingerprint).toSorted(),
  ]);

/** Publishing the same terms again makes no version, so a shop can send its whole catalogue on every deploy. */
export async function publishProduct(
  tx: Tx,
  { sku, terms, sellerId }: { sku: string; terms: Terms; sellerId: string | null },
  actor: string,
): Promise<Product> {
  lockName(tx, `product:${sku}`);
  const current = await findProduct(tx, sku);
  if (current && current.kind !== terms.kind)
    throw Refusal.ofField("invalid_request", "kind", `cannot be changed from ${current.kind}`);
  const changed = !current || substance(productView(current)) !== substance(terms);
  if (!changed && current.active === terms.active) return current;

  const productId = current?.id ?? tx.newId("prd");
  const status = { active: terms.active, currentVersion: (current?.currentVersion ?? 0) + (changed ? 1 : 0) };
  await tx
    .insert(products)
    .values({ id: productId, sku, kind: terms.kind, ...status })
    .onConflictDoUpdate({ target: products.sku, set: status });
  if (changed) await insertVersion(tx, { productId, version: status.currentVersion, sellerId }, terms);
  await audit(tx, { actor, action: "product.published", subjectId: productId });
  return one(await readProducts(tx, eq(products.id, productId), 1));
}

async function insertVersion(
  tx: Tx,
  of: { productId: string; version: number; sellerId: string | null },
  terms: Terms,
) {
  const versionId = tx.newId("prv");
  await tx.insert(productVersions).values({
    id: versionId,
    ...of,
    name: terms.name,
    description: terms.description,
    taxInclusive: terms.tax_inclusive,
    taxLiable: terms.tax_liable,
    kindTerms: kindTerms.parse(terms),
    publishedAt: tx.now,
  });
  await tx.insert(productPrices).values(
    terms.prices.map((price) => ({
      versionId,
      currency: price.currency,
      unitAmountMinor: price.unit_amount_minor,
      creditMinor: price.credit_minor,
    })),
  );
  const rates = terms.tax_rates.map(({ percent, ...rate }) => ({ versionId, ...rate, ratePpm: percentToPpm(percent) }));
  if (rates.length > 0) await tx.insert(productTaxRates).values(rates);
}
