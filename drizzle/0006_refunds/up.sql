CREATE TABLE dispute_movements (
  balance_transaction_id text PRIMARY KEY NOT NULL,
  dispute_id text NOT NULL
);

CREATE TABLE disputes (
  id text PRIMARY KEY NOT NULL,
  order_id text NOT NULL,
  payment_id text NOT NULL,
  provider_dispute_id text NOT NULL,
  state text NOT NULL,
  reason text NOT NULL,
  currency currency_code NOT NULL,
  amount_minor bigint NOT NULL,
  withheld_minor bigint NOT NULL,
  respond_by timestamptz(3),
  opened_at timestamptz(3) NOT NULL,
  CONSTRAINT disputes_provider_dispute_id_unique UNIQUE(provider_dispute_id),
  CONSTRAINT disputes_state_known CHECK (state IN ('inquiry', 'open', 'won', 'lost', 'closed'))
);

CREATE TABLE fraud_warnings (
  provider_warning_id text PRIMARY KEY NOT NULL,
  payment_id text NOT NULL,
  received_at timestamptz(3) NOT NULL
);

CREATE TABLE line_reversals (
  order_id text NOT NULL,
  position integer NOT NULL,
  reference_id text NOT NULL,
  cause text NOT NULL,
  quantity integer NOT NULL,
  currency currency_code NOT NULL,
  amount_minor bigint NOT NULL,
  tax_minor bigint NOT NULL,
  tax_leg_minor bigint NOT NULL,
  seller_leg_minor bigint NOT NULL,
  platform_leg_minor bigint NOT NULL,
  promotion_leg_minor bigint NOT NULL,
  CONSTRAINT line_reversals_pkey PRIMARY KEY(order_id, position, reference_id, cause),
  CONSTRAINT line_reversals_cause_known CHECK (cause IN ('refund', 'chargeback')),
  CONSTRAINT line_reversals_legs_add_up CHECK (tax_leg_minor + seller_leg_minor + platform_leg_minor - promotion_leg_minor = amount_minor)
);

CREATE TABLE refunds (
  id text PRIMARY KEY NOT NULL,
  order_id text NOT NULL,
  payment_id text,
  idempotency_key text NOT NULL,
  request_hash text NOT NULL,
  origin text NOT NULL,
  state text NOT NULL,
  currency currency_code NOT NULL,
  granted_minor bigint NOT NULL,
  carried_minor bigint NOT NULL,
  excess_minor bigint NOT NULL,
  external_minor bigint NOT NULL,
  wallet_minor bigint NOT NULL,
  restored_minor bigint NOT NULL,
  goodwill boolean NOT NULL,
  provider_refund_id text,
  request jsonb,
  attempt integer DEFAULT 0 NOT NULL,
  attempted_at timestamptz(3),
  check_at timestamptz(3),
  sent_at timestamptz(3),
  failure_message text,
  created_at timestamptz(3) NOT NULL,
  CONSTRAINT refunds_provider_refund_id_unique UNIQUE(provider_refund_id),
  CONSTRAINT refunds_one_per_key UNIQUE NULLS NOT DISTINCT(order_id, payment_id, idempotency_key),
  CONSTRAINT refunds_origin_known CHECK (origin IN ('request', 'stripe', 'unapplied_payment', 'event_cancelled', 'delivery_failed')),
  CONSTRAINT refunds_state_known CHECK (state IN ('requested', 'pending', 'succeeded', 'failed')),
  CONSTRAINT refunds_parts_add_up CHECK (granted_minor + carried_minor + excess_minor = external_minor + wallet_minor),
  CONSTRAINT refunds_parts_not_negative CHECK (LEAST(granted_minor, carried_minor, excess_minor, external_minor, restored_minor, wallet_minor - restored_minor) >= 0),
  CONSTRAINT refunds_external_needs_payment CHECK (payment_id IS NOT NULL OR external_minor = 0)
);

ALTER TABLE dispute_movements ADD CONSTRAINT dispute_movements_dispute_id_disputes_id_fk FOREIGN KEY (dispute_id) REFERENCES disputes(id);
ALTER TABLE disputes ADD CONSTRAINT disputes_order_id_orders_id_fk FOREIGN KEY (order_id) REFERENCES orders(id);
ALTER TABLE disputes ADD CONSTRAINT disputes_payment_id_payments_id_fk FOREIGN KEY (payment_id) REFERENCES payments(id);
ALTER TABLE fraud_warnings ADD CONSTRAINT fraud_warnings_payment_id_payments_id_fk FOREIGN KEY (payment_id) REFERENCES payments(id);
ALTER TABLE line_reversals ADD CONSTRAINT line_reversals_line_fk FOREIGN KEY (order_id, position) REFERENCES order_lines(order_id, position);
ALTER TABLE refunds ADD CONSTRAINT refunds_order_id_orders_id_fk FOREIGN KEY (order_id) REFERENCES orders(id);
ALTER TABLE refunds ADD CONSTRAINT refunds_payment_id_payments_id_fk FOREIGN KEY (payment_id) REFERENCES payments(id);

CREATE INDEX dispute_movements_by_dispute ON dispute_movements (dispute_id);
CREATE INDEX disputes_by_order ON disputes (order_id);
CREATE INDEX disputes_undecided ON disputes (respond_by) WHERE state IN ('inquiry', 'open');
CREATE INDEX refunds_by_payment ON refunds (payment_id);
CREATE INDEX refunds_unfinished ON refunds (check_at) WHERE state IN ('requested', 'pending');

CREATE TRIGGER line_reversals_append_only BEFORE UPDATE OR DELETE OR TRUNCATE ON line_reversals
  EXECUTE FUNCTION refuse_change();
CREATE TRIGGER dispute_movements_append_only BEFORE UPDATE OR DELETE OR TRUNCATE ON dispute_movements
  EXECUTE FUNCTION refuse_change();
CREATE TRIGGER refunds_amounts_fixed
  BEFORE UPDATE OF id, order_id, payment_id, currency, granted_minor, carried_minor, excess_minor, external_minor,
    wallet_minor, restored_minor OR DELETE OR TRUNCATE ON refunds
  EXECUTE FUNCTION refuse_change();
CREATE TRIGGER refunds_failed_for_good BEFORE UPDATE OF state ON refunds
  FOR EACH ROW WHEN (OLD.state = 'failed' AND NEW.state <> 'failed') EXECUTE FUNCTION refuse_change();
CREATE TRIGGER disputes_kept BEFORE DELETE OR TRUNCATE ON disputes EXECUTE FUNCTION refuse_change();
