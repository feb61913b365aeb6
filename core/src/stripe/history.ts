import type { ImportedKind } from "@moneyspine/contract";
import type Stripe from "stripe";
import { fromUnixSeconds, unixSeconds } from "../platform/clock.ts";
import { nearestFromStripe } from "./amounts.ts";
import { listWithSources, type BalanceTransaction } from "./balance-transactions.ts";
import { call, cursorAfter, pages, pageSize } from "./call.ts";
import { claimsOf } from "./claims.ts";
import { stateOfDispute, type DisputeSnapshot } from "./disputes.ts";
import { createdSince, expanded, stripeId } from "./fields.ts";
import { claimedRow } from "./metadata.ts";
import type { Runtime } from "./runtime.ts";
import { readInvoiceTax, sessionTax, type StatedTax, type TaxRateReader } from "./taxes.ts";

/** What another integration did, as the import reads it. Each list is read newest first, within a range of time. */

export interface Range {
  startsAt: Date;
  /** Null reads up to the newest. */
  endsAt: Date | null;
  cursor: string | null;
}

export interface HistoryPage<Item> {
  items: Item[];
  /** When its first and last rows were made, if it has any. */
  span: { newest: Date; oldest: Date } | undefined;
  /** Null on the last page. */
  cursor: string | null;
}

const within = ({ startsAt, endsAt, cursor }: Range) => ({
  created: { ...createdSince(startsAt), ...(endsAt && { lt: unixSeconds(endsAt) }) },
  starting_after: cursor ?? undefined,
});

function toHistoryPage<Item>(page: Stripe.ApiList<{ id: string; created: number }>, items: Item[]): HistoryPage<Item> {
  const [first, last] = [page.data[0], page.data.at(-1)];
  return {
    items,
    span: first && last && { newest: fromUnixSeconds(first.created), oldest: fromUnixSeconds(last.created) },
    cursor: cursorAfter(page),
  };
}

/** What ties a balance transaction to a sale. The columns of `imported_transactions` say what each means. */
interface Ties {
  saleId: string | null;
  transferGroup: string | null;
  stripeAccountId: string | null;
  paymentIntentId: string | null;
  stripeCustomerId: string | null;
  refundId: string | null;
  disputeState: DisputeSnapshot["state"] | null;
  isDestinationCharge: boolean;
  askedBy: string | null;
  /** Its metadata says that one of our orders or payout runs made it. */
  skipped: boolean;
}

export type HistoricalTransaction = BalanceTransaction & Ties & { kind: ImportedKind };

const untied: Ties = {
  saleId: null,
  transferGroup: null,
  stripeAccountId: null,
  paymentIntentId: null,
  stripeCustomerId: null,
  refundId: null,
  disputeState: null,
  isDestinationCharge: false,
  askedBy: null,
  skipped: false,
};

const kindByCategory: Partial<Record<string, ImportedKind>> = {
  charge: "charge",
  partial_capture_reversal: "uncaptured",
  charge_failure: "refund",
  refund: "refund",
  refund_failure: "refund",
  dispute: "dispute",
  dispute_reversal: "dispute",
  transfer: "transfer",
  transfer_reversal: "reversal",
  platform_earning: "application_fee",
  platform_earning_refund: "fee_refund",
  fee: "stripe_fee",
  network_cost: "stripe_fee",
  payout: "bank",
  payout_reversal: "bank",
  topup: "bank",
  topup_reversal: "bank",
  connect_reserved_funds: "reserve",
  risk_reserved_funds: "reserve",
  payment_network_reserve_hold: "reserve",
  payment_network_reserve_release: "reserve",
  connect_collection_transfer: "adjustment",
  other_adjustment: "adjustment",
};

const withSeller: readonly ImportedKind[] = ["transfer", "reversal", "application_fee", "fee_refund"];
const withBuyer: readonly ImportedKind[] = ["charge", "uncaptured", "refund", "dispute"];

export async function listHistory(runtime: Runtime, range: Range): Promise<HistoryPage<HistoricalTransaction>> {
  const { page, rows } = await listWithSources(runtime, within(range));
  const items: HistoricalTransaction[] = [];
  for (const { listed, source, transaction } of rows) {
    const kind = kindByCategory[listed.reporting_category] ?? "unknown";
    const isOfSale = withSeller.includes(kind) || withBuyer.includes(kind);
    const ties = { ...untied, ...(isOfSale && source && (await tiesOf(runtime, listed, source))) };
    const isUnderstood =
      !isOfSale || (ties.saleId !== null && withSeller.includes(kind) === (ties.stripeAccountId !== null));
    items.push(isUnderstood ? { ...transaction, ...ties, kind } : { ...transaction, ...untied, kind: "unknown" });
  }
  return toHistoryPage(page, items);
}

async function tiesOf(
  runtime: Runtime,
  listed: Stripe.BalanceTransaction,
  source: Stripe.BalanceTransactionSource,
): Promise<Partial<Ties>> {
  const skipped = claimsOf(runtime, source).length > 0;
  if (source.object === "charge") {
    const [paymentIntentId, stripeCustomerId] = [stripeId(source.payment_intent), stripeId(source.customer)];
    return {
      saleId: source.id,
      transferGroup: source.transfer_group,
      paymentIntentId,
      stripeCustomerId,
      isDestinationCharge: Boolean(source.transfer_data),
      skipped,
    };
  }
  if (source.object === "refund")
    return {
      saleId: stripeId(source.charge),
      askedBy: claimedRow(runtime, source, "importedRefund"),
      skipped,
    };
  if (source.object === "dispute") return { saleId: stripeId(source.charge), disputeState: stateOfDispute(source) };
  // A direct charge is the seller's own, and only its fee comes here.
  if (source.object === "application_fee")
    return {
      saleId: stripeId(source.originating_transaction ?? source.charge),
      stripeAccountId: stripeId(source.account),
    };
  if (source.object === "transfer") {
    const chargeId = stripeId(source.source_transaction);
    return {
      saleId: chargeId ?? source.id,
      transferGroup: chargeId === null ? source.transfer_group : null,
      stripeAccountId: stripeId(source.destination),
      skipped,
    };
  }
  if (source.object !== "transfer_reversal") return {};
  const named = expanded(listed.source);
  const transfer =
    named?.object === "transfer"
      ? named
      : await call(runtime, (sdk) => sdk.v1.transfers.retrieve(stripeId(source.transfer) ?? ""));
  return {
    ...(await tiesOf(runtime, listed, transfer)),
    askedBy: claimedRow(runtime, source, "importedRefund"),
    refundId: stripeId(source.source_refund) ?? claimedRow(runtime, source, "followsRefund"),
  };
}

/** An invoice or a Checkout Session, reduced to what it says of one payment's tax. */
export interface TaxDocument extends Omit<StatedTax, "taxMinor"> {
  id: string;
  paymentIntentId: string;
  stripeSubscriptionId: string | null;
  totalMinor: bigint;
  /** Null if it has no rate and Stripe Tax was off. The price may still have had tax in it. */
  taxMinor: bigint | null;
}

type DocumentFilter = Range | { paymentIntentId: string };

export async function listSessionDocuments(
  runtime: Runtime,
  filter: DocumentFilter,
): Promise<HistoryPage<TaxDocument>> {
  const page = await call(runtime, (sdk) =>
    sdk.v1.checkout.sessions.list({
      ...("cursor" in filter ? within(filter) : { payment_intent: filter.paymentIntentId }),
      status: "complete",
      expand: ["data.total_details.breakdown"],
      limit: pageSize,
    }),
  );
  const items = page.data.flatMap((session) => {
    const paymentIntentId = stripeId(session.payment_intent);
    const statesTax = session.automatic_tax.enabled || Boolean(session.total_details?.breakdown?.taxes.length);
    if (paymentIntentId === null || session.currency === null || !statesTax) return [];
    const totalMinor = nearestFromStripe(session.amount_total ?? 0, session.currency).amountMinor;
    return { ...sessionTax(session), id: session.id, paymentIntentId, stripeSubscriptionId: null, totalMinor };
  });
  return toHistoryPage(page, items);
}

export async function listInvoiceDocuments(
  runtime: Runtime,
  filter: DocumentFilter,
  readRate: TaxRateReader,
): Promise<HistoryPage<TaxDocument>> {
  const page = await call(runtime, (sdk) =>
    sdk.v1.invoicePayments.list({
      ...("cursor" in filter
        ? within(filter)
        : { payment: { type: "payment_intent", payment_intent: filter.paymentIntentId } }),
      status: "paid",
      expand: ["data.invoice"],
      limit: pageSize,
    }),
  );
  const items: TaxDocument[] = [];
  for (const { payment, invoice: named } of page.data) {
    const [paymentIntentId, invoice] = [stripeId(payment.payment_intent), expanded(named)];
    if (paymentIntentId === null || !invoice || invoice.deleted) continue;
    const tax = await readInvoiceTax(invoice, readRate);
    items.push({
      ...tax,
      taxMinor: invoice.automatic_tax.enabled || invoice.total_taxes?.length ? tax.taxMinor : null,
      id: invoice.id,
      paymentIntentId,
      stripeSubscriptionId: stripeId(invoice.parent?.subscription_details?.subscription),
      totalMinor: nearestFromStripe(invoice.total, invoice.currency).amountMinor,
    });
  }
  return toHistoryPage(page, items);
}

/** The connected accounts that Moneyspine did not make, a page at a time. Stripe lists none that has left. */
export async function* otherAccountPages(runtime: Runtime): AsyncGenerator<{ id: string; name: string | null }[]> {
  for await (const accounts of pages(runtime, (sdk, paging) => sdk.v1.accounts.list(paging)))
    yield accounts
      .filter((account) => claimedRow(runtime, account, "seller") === null)
      .map(({ id, business_profile: profile, settings }) => ({
        id,
        name: profile?.name ?? settings?.dashboard.display_name ?? null,
      }));
}
