import { Refusal } from "@moneyspine/contract";
import type { Invoicing } from "@moneyspine/contract/api";
import {
  allocate,
  least,
  lineSubtotalMinor,
  money,
  sellerNetMinor,
  splitLine,
  sumOver,
  takeInOrder,
  totalOf,
  type LineAmounts,
  type LineTerms,
  type Part,
} from "@moneyspine/money";
import { one, type Queries } from "../platform/database/pool.ts";
import { lineTax } from "./catalog/tax.ts";
import { feeTaxOf } from "./invoicing.ts";
import { lineChoices, type OrderKinds, type OrderRequest, type PriceRequest } from "./kind.ts";
import type { Line } from "./order.ts";

/** A line whose kind has made its offer. The order as a whole may still add a fee, a discount or rounding to it. */
export interface Draft {
  facts: Omit<Line, keyof LineAmounts | "sellerDiscountMinor">;
  terms: LineTerms;
  walletMayPay: boolean;
  /** What its seller pays once for the whole order. */
  sellerFeeMinor: bigint;
  /** Its total by the catalogue's and the caller's figures alone, with nothing that we work out. */
  statedMinor: bigint;
}

export const toLine = ({ facts, terms }: Draft): Line => ({
  ...facts,
  ...splitLine(terms),
  sellerDiscountMinor: terms.sellerDiscountMinor ?? 0n,
});

export const draftTotalMinor = ({ terms }: Draft) => lineSubtotalMinor(terms) - terms.discountMinor;

export async function draftLine(
  kinds: OrderKinds,
  db: Queries,
  { currency, buyer, invoicing }: OrderRequest & { invoicing: Invoicing | undefined },
  { line, position, product, customer }: Pick<PriceRequest, "line" | "product" | "customer"> & { position: number },
): Promise<Draft> {
  const field = `lines.${position}`;
  const kind = line.kind ?? product?.kind ?? "product";
  const stray = lineChoices.find((choice) => line[choice] !== undefined && !kinds[kind].choices?.includes(choice));
  if (stray) throw Refusal.ofField("invalid_line", `${field}.${stray}`, `does not apply to a ${kind}`);
  const offer = await kinds[kind].price(db, { line, product, currency, customer, field });
  const { name, unitAmountMinor, seller, walletMayPay, sellerFeeMinor = 0n } = offer;
  const tax = offer.tax ?? lineTax(line, product, buyer.country);
  if (tax.taxLiable === "seller" && !seller) {
    throw Refusal.ofField("invalid_line", `${field}.tax.liable`, "can be seller only on a line that has a seller");
  }

  const isSellersDiscount = line.discount_funded_by === "seller";
  if (isSellersDiscount && !seller) {
    throw Refusal.ofField(
      "invalid_line",
      `${field}.discount_funded_by`,
      "can be seller only on a line that has a seller",
    );
  }

  const feeTax = feeTaxOf(invoicing, offer);
  const discountMinor = line.discount_minor ?? 0n;
  const exactMinor = line.tax?.amounts && sumOver(line.tax.amounts, (part) => part.amount_minor);
  const terms = {
    unitPrice: money(unitAmountMinor, currency),
    quantity: line.quantity,
    discountMinor,
    sellerDiscountMinor: isSellersDiscount ? discountMinor : 0n,
    listMinor: offer.listMinor,
    bonusMinor: (offer.unitBonusMinor ?? 0n) * BigInt(line.quantity),
    tax: { ratePpm: tax.taxRatePpm, inclusive: tax.taxInclusive, liable: tax.taxLiable, exactMinor },
    commissionPpm: seller?.commissionPpm ?? null,
    feeMinor: offer.fee && offer.fee.unitMinor * BigInt(line.quantity),
    feeTaxRatePpm: feeTax.feeTaxRatePpm ?? 0,
  };
  if (discountMinor > lineSubtotalMinor(terms)) {
    throw Refusal.ofField("invalid_line", `${field}.discount_minor`, "is more than the line's subtotal");
  }
  if ((exactMinor ?? 0n) > lineSubtotalMinor(terms) - discountMinor) {
    throw Refusal.ofField("invalid_line", `${field}.tax.amounts`, "come to more than the line's total");
  }

  const facts = {
    position,
    kind,
    sku: line.sku,
    name,
    quantity: line.quantity,
    unitAmountMinor,
    roundingMinor: 0n,
    ...tax,
    taxAmounts: tax.taxAmounts ?? null,
    ...feeTax,
    kindTerms: offer.terms ?? null,
    productId: product?.id ?? null,
    productVersionId: product?.terms.id ?? null,
    productVersion: product?.terms.version ?? null,
    inlineProductId: offer.inlineProductId ?? null,
    sellerId: seller?.id ?? null,
    sellerExternalId: seller?.externalId ?? null,
    serviceStartsAt: line.service_period?.starts_at ?? null,
    serviceEndsAt: line.service_period?.ends_at ?? null,
  };
  const statedTaxMinor = tax.taxInclusive ? 0n : (exactMinor ?? 0n);
  const statedMinor = unitAmountMinor * BigInt(line.quantity) + statedTaxMinor - discountMinor;
  return { facts, terms, walletMayPay, sellerFeeMinor, statedMinor };
}

const partOf = (parts: readonly Part<Draft>[], draft: Draft) => totalOf(parts.filter(({ item }) => item === draft));

/** Takes each seller's fixed fee once, from their lines in proportion to what those leave them, and at most all of that. */
export function withSellerFees(drafts: readonly Draft[]): Draft[] {
  const netMinor = ({ terms }: Draft) => sellerNetMinor(terms);
  const bySeller = Map.groupBy(
    drafts.filter(({ sellerFeeMinor }) => sellerFeeMinor > 0n),
    ({ facts }) => facts.sellerId,
  );
  const fees = [...bySeller.values()].flatMap((own) =>
    allocate(least(one(own).sellerFeeMinor, sumOver(own, netMinor)), own, netMinor),
  );
  return drafts.map((draft) => ({ ...draft, terms: { ...draft.terms, fixedFeeMinor: partOf(fees, draft) } }));
}

export const withDiscount = ({ terms, ...draft }: Draft, amountMinor: bigint, sellersMinor = 0n): Draft => ({
  ...draft,
  terms: {
    ...terms,
    discountMinor: terms.discountMinor + amountMinor,
    sellerDiscountMinor: (terms.sellerDiscountMinor ?? 0n) + sellersMinor,
  },
});

/**
 * Brings the total down to a multiple of the step, by a discount on lines whose totals we worked out. A stated price is
 * never altered and an order never becomes free, so the total can stay as it was.
 */
export function roundedDown(drafts: readonly Draft[], stepMinor: bigint): readonly Draft[] {
  const totalMinor = sumOver(drafts, draftTotalMinor);
  const oddMinor = totalMinor % stepMinor;
  const workedOut = drafts
    .filter((draft) => draftTotalMinor(draft) !== draft.statedMinor)
    .toSorted((left, right) => Number(draftTotalMinor(right) - draftTotalMinor(left)));
  const parts = takeInOrder(oddMinor, workedOut, draftTotalMinor);
  if (totalOf(parts) < oddMinor || oddMinor === totalMinor) return drafts;

  return drafts.map((draft) => {
    const roundingMinor = partOf(parts, draft);
    return withDiscount({ ...draft, facts: { ...draft.facts, roundingMinor } }, roundingMinor);
  });
}
