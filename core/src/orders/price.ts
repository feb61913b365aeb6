import { Refusal } from "@moneyspine/contract";
import { maxAmountMinor } from "@moneyspine/contract/api";
import { least, money, sumOver, totalOf } from "@moneyspine/money";
import { findCustomer } from "../platform/customers/customer.ts";
import type { Queries } from "../platform/database/pool.ts";
import { availableMinor } from "../wallet/credits.ts";
import { productsOnSale } from "./catalog/product.ts";
import type { ChargeLimits, Pipeline } from "./context.ts";
import { draftLine, draftTotalMinor, roundedDown, toLine, withDiscount, withSellerFees, type Draft } from "./draft.ts";
import { activeInvoicing, checkedBuyerVatId } from "./invoicing.ts";
import { forEachKind, type OrderKinds, type OrderLineRequest, type OrderRequest, type PriceRequest } from "./kind.ts";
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

const isInline = (line: OrderLineRequest) => line.unit_amount_minor !== undefined;

/**
 * The one pricing function. Quotes, checkouts and orders all come from it, so they cannot disagree. `quotedMinor` is a
 * total that the buyer was shown: they keep its rounding even if their wallet has since made that needless.
 */
export async function priceSelection(
  pipeline: Pipeline,
  db: Queries,
  selection: OrderRequest,
  customer: PriceRequest["customer"],
  quotedMinor?: bigint,
): Promise<Priced & { invoiced: boolean }> {
  const { currency } = selection;
  const provider = pipeline.providers[selection.provider];
  const { drafts, invoiced } = await draftLines(pipeline, db, selection, customer);
  await assertOneOrder(pipeline.kinds, selection, drafts.map(toLine));

  const creditMinor =
    selection.use_wallet && customer?.id && walletMayPayMinor(drafts) > 0n
      ? await availableMinor(db, { customerId: customer.id, currency }, pipeline.clock.now())
      : 0n;
  const exact = addUp(provider, currency, drafts, creditMinor);
  const stepMinor = provider.stepMinor(currency);
  const rounds = exact.externalMinor % stepMinor > 0n || (quotedMinor !== undefined && totalMinor(exact) > quotedMinor);
  const priced = rounds ? addUp(provider, currency, roundedDown(drafts, stepMinor), creditMinor) : exact;

  const obstacle = priced.externalMinor > 0n && provider.whyNotChargeable(money(priced.externalMinor, currency));
  if (obstacle) throw Refusal.ofField("amount_not_chargeable", "lines", obstacle);
  return { ...priced, invoiced };
}

async function draftLines(
  { kinds, hooks }: Pipeline,
  db: Queries,
  selection: OrderRequest,
  customer: PriceRequest["customer"],
): Promise<{ drafts: Draft[]; invoiced: boolean }> {
  const skus = selection.lines.filter((line) => !isInline(line)).map((line) => line.sku);
  const [catalog, invoicing] = await Promise.all([productsOnSale(db, skus), activeInvoicing(db)]);
  if (invoicing) await checkedBuyerVatId(selection.buyer);

  let drafts: Draft[] = [];
  for (const [position, line] of selection.lines.entries()) {
    const product = isInline(line) ? undefined : catalog.find(({ sku }) => sku === line.sku);
    if (!product && !isInline(line)) {
      throw Refusal.ofField("unknown_product", `lines.${position}.sku`, "names no product that is on sale");
    }
    drafts.push(await draftLine(kinds, db, { ...selection, invoicing }, { line, position, product, customer }));
  }
  for (const hook of hooks) {
    const parts = (await hook.discount?.(db, selection, drafts.map(toLine), customer)) ?? [];
    drafts = drafts.map((draft, position) => {
      const own = parts.filter(({ item }) => item.position === position);
      return withDiscount(draft, totalOf(own), totalOf(own.filter((part) => part.sellerBears)));
    });
  }
  return { drafts: withSellerFees(drafts), invoiced: invoicing !== undefined };
}

async function assertOneOrder(kinds: OrderKinds, selection: OrderRequest, lines: readonly Line[]): Promise<void> {
  const alone = lines.find((line) => kinds[line.kind].exclusive);
  if (alone && lines.some((line) => line.kind !== alone.kind)) {
    throw Refusal.ofField(
      "invalid_line",
      `lines.${alone.position}.sku`,
      `is a ${alone.kind}, which needs an order of its own`,
    );
  }
  await forEachKind(kinds, lines, async (kind, own) => kind.assertTogether?.(own, selection, lines));
  if (sumOver(lines, (line) => line.subtotalMinor) > maxAmountMinor) {
    throw Refusal.ofField("amount_not_chargeable", "lines", `come to more than ${maxAmountMinor} minor units`);
  }
}

const walletMayPayMinor = (drafts: readonly Draft[]) =>
  sumOver(drafts, (draft) => (draft.walletMayPay ? draftTotalMinor(draft) : 0n));

function addUp(provider: ChargeLimits, currency: string, drafts: readonly Draft[], creditMinor: bigint): Priced {
  const lines = drafts.map(toLine);
  const sums = {
    subtotalMinor: sumOver(lines, (line) => line.subtotalMinor),
    discountMinor: sumOver(lines, (line) => line.discountMinor),
  };
  const spendableMinor = least(walletMayPayMinor(drafts), creditMinor);
  return { currency, lines, ...sums, ...splitTotal(provider, money(totalMinor(sums), currency), spendableMinor) };
}

/** The customer of a quote, who is not made by being quoted. */
export async function quotedCustomer(db: Queries, externalId: string | undefined): Promise<PriceRequest["customer"]> {
  return externalId === undefined ? null : { id: (await findCustomer(db, externalId))?.id };
}
