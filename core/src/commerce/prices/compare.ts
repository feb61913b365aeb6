import { grandfatheredProducts } from "@moneyspine/db";
import { formatMoney, money } from "@moneyspine/money";
import { audit } from "../../platform/audit/record.ts";
import { idsWhere } from "../../platform/database/paging.ts";
import type { Queries } from "../../platform/database/pool.ts";
import type { Tx } from "../../platform/database/transaction.ts";
import type { ListedPrice } from "../../stripe/prices.ts";
import type { PriceRow } from "./file.ts";
import { readPrices, savePrice, wakeUnmappedEvents } from "./price.ts";

export interface Difference {
  price_id: string;
  detail: string;
}

/** Every way in which the file and the catalogue disagree, and each recurring price that would have no plan. */
export async function comparePrices(db: Queries, rows: readonly PriceRow[]): Promise<Difference[]> {
  const known = new Map((await readPrices(db)).map((price) => [price.id, price]));
  const marked = await idsWhere(db, grandfatheredProducts.stripeProductId, undefined);
  const facts = ({ stripeProductId, amountMinor, currency, cadence }: ListedPrice) => ({
    product: stripeProductId,
    amount: amountMinor === null ? `tiered in ${currency}` : formatMoney(money(amountMinor, currency)),
    interval: cadence ?? "once",
  });

  const inFile = rows.flatMap(({ price, sku, isSkipped }) => {
    const ours = known.get(price.id);
    known.delete(price.id);
    if (isSkipped) return [];
    if (!ours) return { price_id: price.id, detail: "is in the file and not in the catalogue" };
    const [theirs, own] = [
      { ...facts(price), plan: sku ?? ours.sku },
      { ...facts(ours), plan: ours.sku },
    ];
    const details = (["product", "amount", "interval", "plan"] as const)
      .filter((name) => theirs[name] !== own[name])
      .map((name) => `its ${name} is ${theirs[name]} in the file and ${own[name] ?? "not set"} in the catalogue`);
    if (price.cadence && !ours.sku && !marked.includes(price.stripeProductId)) details.push("is mapped to no plan");
    return details.map((detail) => ({ price_id: price.id, detail }));
  });
  return [
    ...inFile,
    ...[...known.keys()].map((id) => ({ price_id: id, detail: "is in the catalogue and not in the file" })),
  ];
}

/** All or none. A price that the file lacks stays, because subscriptions may still be on it. */
export async function importPrices(tx: Tx, rows: readonly PriceRow[], actor: string): Promise<void> {
  for (const { price, sku, line, isSkipped } of rows) if (!isSkipped) await savePrice(tx, price, sku, `line ${line}`);
  await wakeUnmappedEvents(tx);
  await audit(tx, { actor, action: "stripe_price.saved", subjectId: "import" });
}
