import { sql } from "drizzle-orm";
import { postedTo } from "../ledger/checks.ts";
import { writtenId } from "../ledger/ids.ts";
import { platformIssuer } from "../orders/invoicing.ts";
import { overdueSince, type Check } from "../platform/checks/check.ts";
import { addSeconds, daySeconds } from "../platform/clock.ts";
import { invoicedFees } from "./issue-commission.ts";
import { salePostings } from "./sale-postings.ts";

/** The figures that each document prints. A credit note's are negative here. */
const documents = sql`(
  SELECT id, issuer, subject, seller_id, order_id, transaction_id, month, month_ends_at, sequence, printed.currency,
    sign * printed.total_minor AS total_minor, sign * printed.tax_minor AS tax_minor
  FROM invoices, json_to_record(document) AS printed (currency text, total_minor bigint, tax_minor bigint),
    LATERAL (SELECT CASE type WHEN 'invoice' THEN 1 ELSE -1 END AS sign) AS signed)`;

/** The longest month, the day that the job waits after it, and time for the job to run. */
const invoicedWithinDays = 35;

const isDone = sql`NOT EXISTS (SELECT FROM invoice_queue WHERE invoice_queue.order_id = sides.order_id)`;

export const invoiceChecks: Check[] = [
  {
    name: "invoices_match_orders_and_tax",
    query: () => sql`
      WITH posting AS (${salePostings(sql`SELECT id FROM orders WHERE invoiced`)}),
        document AS (SELECT * FROM ${documents} AS printed WHERE subject = 'sale')
      SELECT order_id AS subject,
        format('%s booked %s with %s tax, and the documents of %s have %s with %s', ${writtenId("ltx", sql`transaction_id`)},
          sum(booked), sum(booked_tax), issuer, sum(printed), sum(printed_tax)) AS detail
      FROM (
        SELECT order_id, transaction_id, issuer, total_minor AS booked, tax_minor AS booked_tax, 0 AS printed, 0 AS printed_tax FROM posting
        UNION ALL SELECT order_id, transaction_id, issuer, 0, 0, total_minor, tax_minor FROM document
      ) AS sides
      GROUP BY order_id, transaction_id, issuer
      HAVING (sum(booked), sum(booked_tax)) <> (sum(printed), sum(printed_tax)) AND ${isDone}
      UNION ALL
      SELECT order_id, format('%s adds %s to tax_payable, and its document and commission have %s',
        ${writtenId("ltx", sql`transaction_id`)}, posted, printed)
      FROM (
        SELECT order_id, transaction_id, sum(minor) AS printed FROM (
          SELECT order_id, transaction_id, fee_tax_minor AS minor FROM posting
          UNION ALL SELECT order_id, transaction_id, tax_minor FROM document WHERE issuer = ${platformIssuer}
        ) AS parts GROUP BY 1, 2
      ) AS sides, LATERAL (
        SELECT coalesce(-sum(amount_minor), 0) AS posted FROM ledger_entries AS entry
        WHERE entry.transaction_id = sides.transaction_id
          AND account_id = ANY(ARRAY(SELECT id FROM ledger_accounts WHERE type = 'tax_payable'))
      ) AS ledger
      WHERE posted <> printed AND ${isDone}`,
  },
  {
    // Up to the end of each seller's last invoiced month. A fee that has just been booked late is waiting for the job.
    name: "commission_invoices_match_ledger",
    query: (now) => sql`
      WITH document AS (SELECT * FROM ${documents} AS printed WHERE subject = 'commission'),
        latest AS (SELECT DISTINCT ON (seller_id) seller_id, month_ends_at FROM document ORDER BY seller_id, month DESC, sequence DESC)
      SELECT seller_id AS subject,
        format('was charged %s %s with %s tax, and invoiced %s with %s', sum(booked), currency, sum(booked_tax), sum(printed), sum(printed_tax)) AS detail
      FROM (
        SELECT seller_id, currency, fee_minor + fee_tax_minor AS booked, fee_tax_minor AS booked_tax, 0 AS printed, 0 AS printed_tax, recorded_at
        FROM (${invoicedFees(sql`true`)}) AS fee JOIN latest USING (seller_id) WHERE effective_at < month_ends_at
        UNION ALL
        SELECT seller_id, line.currency, 0, -minor, 0, 0, NULL
        FROM ${postedTo(["tax_payable"], ["tax_rounding"])} AS rounding
        JOIN commission_lines AS line ON line.id = reference_id JOIN invoices ON invoices.id = invoice_id
        UNION ALL
        SELECT seller_id, currency, 0, 0, total_minor, tax_minor, NULL FROM document
      ) AS sides
      WHERE seller_id IN (SELECT id FROM sellers WHERE legal_details IS NOT NULL)
      GROUP BY seller_id, currency
      HAVING (sum(booked), sum(booked_tax)) <> (sum(printed), sum(printed_tax))
        AND coalesce(max(recorded_at) < ${addSeconds(now, -2 * daySeconds)}, true)
      UNION ALL
      SELECT seller_id, format('was charged %s %s over %s days ago, and has no invoice for it', sum(fee_minor + fee_tax_minor), currency, ${invoicedWithinDays}::integer)
      FROM (${invoicedFees(sql`true`)}) AS fee LEFT JOIN latest USING (seller_id)
      WHERE effective_at >= coalesce(month_ends_at, '-infinity') AND seller_id IN (SELECT id FROM sellers WHERE legal_details IS NOT NULL)
      GROUP BY seller_id, currency
      HAVING sum(fee_minor + fee_tax_minor) > 0
        AND sum(fee_minor + fee_tax_minor) FILTER (WHERE greatest(effective_at, recorded_at) < ${addSeconds(now, -invoicedWithinDays * daySeconds)}) > 0`,
  },
  {
    name: "invoices_numbered_and_issued",
    query: (now) => sql`
      SELECT issuer AS subject, format('has %s documents, and its last is number %s', count(*), max(sequence)) AS detail
      FROM invoices GROUP BY issuer HAVING count(*) <> max(sequence)
      UNION ALL
      SELECT order_id, 'has waited over an hour for its document' FROM invoice_queue WHERE due_at < ${overdueSince(now)}`,
  },
];
