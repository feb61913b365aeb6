import { Refusal } from "@moneyspine/contract";
import { maxAmountMinor, type LineRequest } from "@moneyspine/contract/api";
import { least, lineSubtotalMinor, money, splitLine, sumOver } from "@moneyspine/money";
import { findCustomer } from "../platform/customers/customer.ts";
import { one, type Queries } from "../platform/database/pool.ts";
import { availableMinor } from "../wallet/credits.ts";
import { productsOnSale } from "./catalog/product.ts";
import { lineTax } from "./catalog/tax.ts";
import type { Pipeline } from "./context.ts";
import { forEachKind, lineChoices, type OrderKinds, type OrderRequest, type PriceRequest } from "./kind.ts";
import type { Line } from "./order.ts";
import { splitTotal } from "./split.ts";

export interface Priced {
  currency: string;
  lines: Line[];
  subtotalMinor: bigint;
  discountMinor: bigint;
  walletMinor: bigint;
  externalMinor: bigint;
}

export const totalMinor = (priced: { subtotalMinor: bigint; discountMinor: bigint }) =>
  priced.subtotalMinor - priced.discountMinor;

const isInline = (line: LineRequest) => line.unit_amount_minor !== undefined;

/** The one pricing function. Quotes, checkouts and orders all come from it, so they cannot disagree. */
export async function priceSelection(
  { kinds, hooks, providers, clock }: Pipeline,
  db: Queries,
  selection: OrderRequest,
  customer: PriceRequest["customer"],
): Promise<Priced> {
  const { currency } = selection;
  const skus = selection.lines.filter((line) => !isInline(line)).map((line) => line.sku);
  const catalog = await productsOnSale(db, skus);

  const lines: (Line & { walletMayPay: boolean })[] = [];
  for (const [position, line] of selection.lines.entries()) {
    const product = isInline(line) ? undefined : catalog.find(({ sku }) => sku === line.sku);
    if (!product && !isInline(line)) {
      throw Refusal.ofField("unknown_product", `lines.${position}.sku`, "names no product that is on sale");
    }
    lines.push(await priceLine(kinds, db, selection, { line, position, product, customer }));
  }
  for (const hook of hooks) {
    for (const { item, amountMinor } of (await hook.discount?.(db, selection, lines, customer)) ?? []) {
      const { position, productId, discountMinor } = item;
      const line = { ...one(selection.lines.slice(position)), discount_minor: discountMinor + amountMinor };
      lines[position] = await priceLine(kinds, db, selection, {
        line,
        position,
        product: catalog.find(({ id }) => id === productId),
        customer,
      });
    }
  }

  const alone = lines.find((line) => kinds[line.kind].exclusive);
  if (alone && lines.some((line) => line.kind !== alone.kind)) {
    throw Refusal.ofField(
      "invalid_line",
      `lines.${alone.position}.sku`,
      `is a ${alone.kind}, which needs an order of its own`,
    );
  }

  await forEachKind(kinds, lines, async (kind, own) => kind.assertTogether?.(own, selection, lines));

  const priced = {
    currency,
    lines,
    subtotalMinor: sumOver(lines, (line) => line.subtotalMinor),
    discountMinor: sumOver(lines, (line) => line.discountMinor),
  };
  if (priced.subtotalMinor > maxAmountMinor) {
    throw Refusal.ofField("amount_not_chargeable", "lines", `come to more than ${maxAmountMinor} minor units`);
  }
  const payableMinor = sumOver(lines, (line) => (line.walletMayPay ? totalMinor(line) : 0n));
  const creditMinor =
    selection.use_wallet && customer?.id && payableMinor > 0n
      ? await availableMinor(db, { customerId: customer.id, currency }, clock.now())
      : 0n;
  const total = money(totalMinor(priced), currency);
  return { ...priced, ...splitTotal(providers[selection.provider], total, least(payableMinor, creditMinor)) };
}

async function priceLine(
  kinds: OrderKinds,
  db: Queries,
  { currency, buyer }: OrderRequest,
  { line, position, product, customer }: Pick<PriceRequest, "line" | "product" | "customer"> & { position: number },
) {
  const field = `lines.${position}`;
  const kind = line.kind ?? product?.kind ?? "product";
  const stray = lineChoices.find((choice) => line[choice] !== undefined && !kinds[kind].choices?.includes(choice));
  if (stray) throw Refusal.ofField("invalid_line", `${field}.${stray}`, `does not apply to a ${kind}`);
  const offer = await kinds[kind].price(db, { line, product, currency, customer, field });
  const { name, unitAmountMinor, seller, walletMayPay } = offer;
  const tax = offer.tax ?? lineTax(line, product, buyer.country);
  if (tax.taxLiable === "seller" && !seller) {
    throw Refusal.ofField("invalid_line", `${field}.tax.liable`, "can be seller only on a line that has a seller");
  }

  const terms = {
    unitPrice: money(unitAmountMinor, currency),
    quantity: line.quantity,
    discountMinor: line.discount_minor ?? 0n,
    listMinor: offer.listMinor,
    bonusMinor: (offer.unitBonusMinor ?? 0n) * BigInt(line.quantity),
    tax: { ratePpm: tax.taxRatePpm, inclusive: tax.taxInclusive, liable: tax.taxLiable },
    commissionPpm: seller?.commissionPpm ?? null,
    fee: offer.fee && {
      amountMinor: offer.fee.unitMinor * BigInt(line.quantity),
      taxRatePpm: offer.fee.taxRatePpm ?? 0,
    },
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
    walletMayPay,
    feeTaxRatePpm: offer.fee?.taxRatePpm ?? null,
    feeTaxCountry: offer.fee?.taxCountry ?? null,
    kindTerms: offer.terms ?? null,
    productId: product?.id ?? null,
    productVersionId: product?.terms.id ?? null,
    productVersion: product?.terms.version ?? null,
    sellerId: seller?.id ?? null,
    sellerExternalId: seller?.externalId ?? null,
    serviceStartsAt: line.service_period?.starts_at ?? null,
    serviceEndsAt: line.service_period?.ends_at ?? null,
  };
}

/** The customer of a quote, who is not made by being quoted. */
export async function quotedCustomer(db: Queries, externalId: string | undefined): Promise<PriceRequest["customer"]> {
  return externalId === undefined ? null : { id: (await findCustomer(db, externalId))?.id };
}
