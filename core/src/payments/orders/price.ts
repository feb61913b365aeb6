import { Refusal } from "@moneyspine/contract";
import { maxAmountMinor, type LineRequest, type Selection } from "@moneyspine/contract/api";
import { products } from "@moneyspine/db";
import { lineSubtotalMinor, money, splitLine } from "@moneyspine/money";
import { and, eq, inArray } from "drizzle-orm";
import type { Queries } from "../../platform/database/pool.ts";
import { readProducts, type Product } from "../catalog/product.ts";
import { lineTax } from "../catalog/tax.ts";
import type { Payments } from "../context.ts";
import type { OrderKinds } from "./kind.ts";
import type { Line } from "./order.ts";

export interface Priced {
  currency: string;
  lines: Line[];
  subtotalMinor: bigint;
  discountMinor: bigint;
}

export const totalMinor = (priced: { subtotalMinor: bigint; discountMinor: bigint }) =>
  priced.subtotalMinor - priced.discountMinor;

export const sumOver = <Item>(items: readonly Item[], amountMinor: (item: Item) => bigint) =>
  items.reduce((total, item) => total + amountMinor(item), 0n);

const isInline = (line: LineRequest) => line.unit_amount_minor !== undefined;

/** The one pricing function. Quotes, checkouts and orders all come from it, so they cannot disagree. */
export async function priceSelection(
  { kinds, provider }: Payments,
  db: Queries,
  selection: Selection,
): Promise<Priced> {
  const skus = selection.lines.filter((line) => !isInline(line)).map((line) => line.sku);
  const onSale = and(inArray(products.sku, skus), eq(products.active, true));
  const catalog = skus.length > 0 ? await readProducts(db, onSale, skus.length) : [];

  const lines: Line[] = [];
  for (const [position, line] of selection.lines.entries()) {
    const product = isInline(line) ? undefined : catalog.find(({ sku }) => sku === line.sku);
    if (!product && !isInline(line)) {
      throw Refusal.ofField("unknown_product", `lines.${position}.sku`, "names no product that is on sale");
    }
    lines.push(await priceLine(kinds, db, selection, { line, position, product }));
  }

  const priced = {
    currency: selection.currency,
    lines,
    subtotalMinor: sumOver(lines, (line) => line.subtotalMinor),
    discountMinor: sumOver(lines, (line) => line.discountMinor),
  };
  if (priced.subtotalMinor > maxAmountMinor) {
    throw Refusal.ofField("amount_not_chargeable", "lines", `come to more than ${maxAmountMinor} minor units`);
  }
  const obstacle = totalMinor(priced) > 0n && provider.whyNotChargeable(money(totalMinor(priced), priced.currency));
  if (obstacle) throw Refusal.ofField("amount_not_chargeable", "lines", obstacle);
  return priced;
}

async function priceLine(
  kinds: OrderKinds,
  db: Queries,
  { currency, buyer }: Selection,
  { line, position, product }: { line: LineRequest; position: number; product: Product | undefined },
): Promise<Line> {
  const field = `lines.${position}`;
  const kind = product?.kind ?? "product";
  const { name, unitAmountMinor, seller } = await kinds[kind].price(db, { line, product, currency, field });
  const tax = lineTax(line, product, buyer.country);
  if (tax.taxLiable === "seller" && !seller) {
    throw Refusal.ofField("invalid_line", `${field}.tax.liable`, "can be seller only on a line that has a seller");
  }

  const terms = {
    unitPrice: money(unitAmountMinor, currency),
    quantity: line.quantity,
    discountMinor: line.discount_minor ?? 0n,
    tax: { ratePpm: tax.taxRatePpm, inclusive: tax.taxInclusive, liable: tax.taxLiable },
    commissionPpm: seller?.commissionPpm ?? null,
  };
  if (terms.discountMinor > lineSubtotalMinor(terms)) {
    throw Refusal.ofField("invalid_line", `${field}.discount_minor`, "is more than the line's subtotal");
  }

  return {
    position,
    kind,
    sku: line.sku,
    name,
    quantity: line.quantity,
    unitAmountMinor,
    ...splitLine(terms),
    ...tax,
    productId: product?.id ?? null,
    productVersionId: product?.terms.id ?? null,
    productVersion: product?.terms.version ?? null,
    sellerId: seller?.id ?? null,
    sellerExternalId: seller?.externalId ?? null,
    serviceStartsAt: line.service_period?.starts_at ?? null,
    serviceEndsAt: line.service_period?.ends_at ?? null,
  };
}
