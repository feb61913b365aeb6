CREATE TABLE stripe_customer_requests (
  customer_id text PRIMARY KEY CONSTRAINT stripe_customer_requests_customer_id_customers_id_fk REFERENCES customers (id),
  request jsonb NOT NULL,
  attempted_at timestamp (3) with time zone NOT NULL
);

CREATE TABLE invoice_credits (
  invoice_id text NOT NULL CONSTRAINT invoice_credits_invoice_id_stripe_invoices_id_fk REFERENCES stripe_invoices (id),
  order_id text NOT NULL CONSTRAINT invoice_credits_order_id_orders_id_fk REFERENCES orders (id),
  amount_minor bigint NOT NULL CONSTRAINT invoice_credits_amount_positive CHECK (amount_minor > 0),
  CONSTRAINT invoice_credits_pkey PRIMARY KEY (order_id, invoice_id)
);
CREATE TRIGGER invoice_credits_append_only BEFORE UPDATE OR DELETE OR TRUNCATE ON invoice_credits
  EXECUTE FUNCTION refuse_change();

CREATE TABLE credit_withdrawals (
  id text PRIMARY KEY,
  invoice_id text NOT NULL CONSTRAINT credit_withdrawals_invoice_id_stripe_invoices_id_fk REFERENCES stripe_invoices (id),
  order_id text NOT NULL CONSTRAINT credit_withdrawals_order_id_orders_id_fk REFERENCES orders (id),
  amount_minor bigint NOT NULL CONSTRAINT credit_withdrawals_not_zero CHECK (amount_minor <> 0),
  tax_minor bigint NOT NULL,
  attempted_at timestamp (3) with time zone,
  stripe_transaction_id text CONSTRAINT credit_withdrawals_stripe_transaction_id_unique UNIQUE,
  check_at timestamp (3) with time zone,
  created_at timestamp (3) with time zone NOT NULL
);
CREATE INDEX credit_withdrawals_by_order ON credit_withdrawals (order_id);
CREATE INDEX credit_withdrawals_due ON credit_withdrawals (check_at) WHERE check_at IS NOT NULL;
CREATE TRIGGER credit_withdrawals_terms_fixed
  BEFORE UPDATE OF id, invoice_id, order_id, amount_minor, tax_minor OR DELETE OR TRUNCATE ON credit_withdrawals
  EXECUTE FUNCTION refuse_change();

-- Credit that is booked already is for the orders whose period was running when it was given, the newest first.
DO $$
DECLARE
  credit record;
  paid record;
  left_minor bigint;
BEGIN
  FOR credit IN
    SELECT invoice.id, subscription_id, -total_minor AS amount_minor, header.id AS booking,
           coalesce(moved_from, effective_at) AS given_at
    FROM stripe_invoices AS invoice
    JOIN ledger_transactions AS header ON header.reference_id = invoice.id AND header.type = 'invoice_credit'
    ORDER BY header.id
  LOOP
    left_minor := credit.amount_minor;
    FOR paid IN
      SELECT invoice.order_id,
             total_minor - (SELECT coalesce(sum(amount_minor), 0) FROM invoice_credits WHERE order_id = invoice.order_id) AS room_minor
      FROM stripe_invoices AS invoice
      JOIN order_lines AS line ON line.order_id = invoice.order_id
      JOIN ledger_transactions AS sale ON sale.reference_id = invoice.order_id AND sale.type = 'sale'
      WHERE subscription_id = credit.subscription_id AND sale.id < credit.booking AND service_ends_at > credit.given_at
      ORDER BY sale.id DESC
    LOOP
      CONTINUE WHEN least(left_minor, paid.room_minor) <= 0;
      INSERT INTO invoice_credits VALUES (credit.id, paid.order_id, least(left_minor, paid.room_minor));
      left_minor := left_minor - least(left_minor, paid.room_minor);
    END LOOP;
  END LOOP;
END $$;
