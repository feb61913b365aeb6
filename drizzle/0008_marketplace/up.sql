CREATE TABLE cancellation_results (
  order_id text PRIMARY KEY NOT NULL,
  event_id text NOT NULL,
  outcome text NOT NULL,
  refund_id text,
  detail text,
  CONSTRAINT cancellation_results_outcome_known CHECK (outcome IN ('refunded', 'closed', 'nothing_left', 'refused'))
);

CREATE TABLE fee_schedules (
  currency currency_code NOT NULL,
  seller_id text,
  rate_ppm integer NOT NULL,
  fixed_minor bigint NOT NULL,
  cap_minor bigint NOT NULL,
  minimum_price_minor bigint NOT NULL,
  tax_rate_ppm integer,
  tax_country text,
  CONSTRAINT fee_schedules_one_each UNIQUE NULLS NOT DISTINCT(currency, seller_id),
  CONSTRAINT fee_schedules_not_negative CHECK (LEAST(rate_ppm, fixed_minor, cap_minor, minimum_price_minor) >= 0)
);

CREATE TABLE seller_bank_payouts (
  id text PRIMARY KEY NOT NULL,
  seller_id text NOT NULL,
  state text NOT NULL,
  currency currency_code NOT NULL,
  amount_minor bigint NOT NULL,
  failure_code text,
  arrives_at timestamptz(3) NOT NULL,
  created_at timestamptz(3) NOT NULL,
  CONSTRAINT seller_bank_payouts_state_known CHECK (state IN ('pending', 'paid', 'failed'))
);

CREATE TABLE seller_earnings (
  id text PRIMARY KEY NOT NULL,
  seller_id text NOT NULL,
  order_id text,
  currency currency_code NOT NULL,
  earned_minor bigint NOT NULL,
  transferred_minor bigint DEFAULT 0 NOT NULL,
  netted_minor bigint DEFAULT 0 NOT NULL,
  due_minor bigint GENERATED ALWAYS AS (earned_minor - transferred_minor - netted_minor) STORED NOT NULL,
  release_at timestamptz(3),
  awaits_forwarding boolean DEFAULT false NOT NULL,
  check_at timestamptz(3),
  created_at timestamptz(3) NOT NULL,
  CONSTRAINT seller_earnings_one_per_order UNIQUE NULLS NOT DISTINCT(order_id, seller_id, currency)
);

CREATE TABLE seller_payout_accounts (
  seller_id text PRIMARY KEY NOT NULL,
  country text NOT NULL,
  request jsonb,
  attempt integer DEFAULT 0 NOT NULL,
  attempted_at timestamptz(3),
  can_receive boolean DEFAULT false NOT NULL,
  can_charge boolean DEFAULT false NOT NULL,
  can_pay_out boolean DEFAULT false NOT NULL,
  disabled_reason text,
  requirements_due text[] DEFAULT '{}' NOT NULL,
  checked_at timestamptz(3),
  poll_at timestamptz(3),
  created_at timestamptz(3) NOT NULL
);

CREATE TABLE ticket_types (
  product_id text PRIMARY KEY NOT NULL,
  event_id text NOT NULL,
  capacity integer NOT NULL,
  held integer DEFAULT 0 NOT NULL,
  sold integer DEFAULT 0 NOT NULL,
  listed boolean DEFAULT true NOT NULL,
  cancelled boolean DEFAULT false NOT NULL,
  CONSTRAINT ticket_types_never_oversold CHECK (held >= 0 AND sold >= 0 AND held + sold <= capacity)
);

CREATE TABLE ticketed_events (
  id text PRIMARY KEY NOT NULL,
  external_id text NOT NULL,
  seller_id text NOT NULL,
  name text NOT NULL,
  currency currency_code NOT NULL,
  state text NOT NULL,
  starts_at timestamptz(3) NOT NULL,
  sales_start_at timestamptz(3),
  sales_end_at timestamptz(3) NOT NULL,
  max_per_order integer NOT NULL,
  created_at timestamptz(3) NOT NULL,
  CONSTRAINT ticketed_events_external_id_unique UNIQUE(external_id),
  CONSTRAINT ticketed_events_state_known CHECK (state IN ('draft', 'published', 'cancelling', 'cancelled'))
);

CREATE TABLE tickets (
  id text PRIMARY KEY NOT NULL,
  order_id text NOT NULL,
  position integer NOT NULL,
  product_id text NOT NULL,
  code text NOT NULL,
  voided_by text,
  checked_in_at timestamptz(3),
  CONSTRAINT tickets_code_unique UNIQUE(code),
  CONSTRAINT tickets_voided_by_known CHECK (voided_by IN ('refund', 'chargeback'))
);

CREATE TABLE transfers (
  id text PRIMARY KEY NOT NULL,
  seller_id text NOT NULL,
  earning_id text NOT NULL,
  type text NOT NULL,
  state text NOT NULL,
  currency currency_code NOT NULL,
  amount_minor bigint NOT NULL,
  moved_currency currency_code NOT NULL,
  moved_minor bigint NOT NULL,
  source_charge_id text,
  provider_id text,
  parent_provider_id text,
  request jsonb,
  failure_message text,
  created_at timestamptz(3) NOT NULL,
  CONSTRAINT transfers_provider_id_unique UNIQUE(provider_id),
  CONSTRAINT transfers_type_known CHECK (type IN ('transfer', 'reversal', 'application_fee', 'fee_refund')),
  CONSTRAINT transfers_state_known CHECK (state IN ('requested', 'succeeded', 'refused', 'abandoned')),
  CONSTRAINT transfers_amounts_positive CHECK (amount_minor >= 0 AND moved_minor > 0),
  CONSTRAINT transfers_named_when_succeeded CHECK ((state = 'succeeded') = (provider_id IS NOT NULL))
);

ALTER TABLE cancellation_results ADD CONSTRAINT cancellation_results_order_id_orders_id_fk FOREIGN KEY (order_id) REFERENCES orders(id);
ALTER TABLE cancellation_results ADD CONSTRAINT cancellation_results_event_id_ticketed_events_id_fk FOREIGN KEY (event_id) REFERENCES ticketed_events(id);
ALTER TABLE cancellation_results ADD CONSTRAINT cancellation_results_refund_id_refunds_id_fk FOREIGN KEY (refund_id) REFERENCES refunds(id);
ALTER TABLE fee_schedules ADD CONSTRAINT fee_schedules_seller_id_sellers_id_fk FOREIGN KEY (seller_id) REFERENCES sellers(id);
ALTER TABLE seller_bank_payouts ADD CONSTRAINT seller_bank_payouts_seller_id_sellers_id_fk FOREIGN KEY (seller_id) REFERENCES sellers(id);
ALTER TABLE seller_earnings ADD CONSTRAINT seller_earnings_seller_id_sellers_id_fk FOREIGN KEY (seller_id) REFERENCES sellers(id);
ALTER TABLE seller_earnings ADD CONSTRAINT seller_earnings_order_id_orders_id_fk FOREIGN KEY (order_id) REFERENCES orders(id);
ALTER TABLE seller_payout_accounts ADD CONSTRAINT seller_payout_accounts_seller_id_sellers_id_fk FOREIGN KEY (seller_id) REFERENCES sellers(id);
ALTER TABLE ticket_types ADD CONSTRAINT ticket_types_product_id_products_id_fk FOREIGN KEY (product_id) REFERENCES products(id);
ALTER TABLE ticket_types ADD CONSTRAINT ticket_types_event_id_ticketed_events_id_fk FOREIGN KEY (event_id) REFERENCES ticketed_events(id);
ALTER TABLE ticketed_events ADD CONSTRAINT ticketed_events_seller_id_sellers_id_fk FOREIGN KEY (seller_id) REFERENCES sellers(id);
ALTER TABLE tickets ADD CONSTRAINT tickets_order_id_orders_id_fk FOREIGN KEY (order_id) REFERENCES orders(id);
ALTER TABLE tickets ADD CONSTRAINT tickets_product_id_ticket_types_product_id_fk FOREIGN KEY (product_id) REFERENCES ticket_types(product_id);
ALTER TABLE transfers ADD CONSTRAINT transfers_seller_id_sellers_id_fk FOREIGN KEY (seller_id) REFERENCES sellers(id);
ALTER TABLE transfers ADD CONSTRAINT transfers_earning_id_seller_earnings_id_fk FOREIGN KEY (earning_id) REFERENCES seller_earnings(id);

CREATE INDEX cancellation_results_by_event ON cancellation_results (event_id, order_id);
CREATE INDEX seller_bank_payouts_by_seller ON seller_bank_payouts (seller_id, created_at);
CREATE INDEX seller_earnings_unsettled ON seller_earnings (seller_id) WHERE due_minor <> 0;
CREATE INDEX seller_earnings_to_check ON seller_earnings (check_at) WHERE check_at IS NOT NULL;
CREATE INDEX seller_payout_accounts_due ON seller_payout_accounts (poll_at);
CREATE INDEX ticket_types_by_event ON ticket_types (event_id);
CREATE INDEX tickets_by_order ON tickets (order_id);
CREATE INDEX tickets_by_type ON tickets (product_id, id);
CREATE UNIQUE INDEX transfers_one_unanswered ON transfers (seller_id) WHERE state = 'requested';
CREATE INDEX transfers_by_seller ON transfers (seller_id, id);
CREATE INDEX transfers_by_earning ON transfers (earning_id);
CREATE INDEX transfers_by_source ON transfers (source_charge_id);

CREATE TRIGGER sellers_account_fixed BEFORE UPDATE OF stripe_account_id ON sellers
  FOR EACH ROW WHEN (OLD.stripe_account_id IS NOT NULL) EXECUTE FUNCTION refuse_change();
CREATE TRIGGER seller_earnings_kept BEFORE DELETE OR TRUNCATE ON seller_earnings EXECUTE FUNCTION refuse_change();
CREATE TRIGGER transfers_kept BEFORE DELETE OR TRUNCATE ON transfers EXECUTE FUNCTION refuse_change();
CREATE TRIGGER transfers_booked_for_good BEFORE UPDATE ON transfers
  FOR EACH ROW WHEN (OLD.state = 'succeeded') EXECUTE FUNCTION refuse_change();
CREATE TRIGGER tickets_checked_in_once BEFORE UPDATE OF checked_in_at ON tickets
  FOR EACH ROW WHEN (OLD.checked_in_at IS NOT NULL) EXECUTE FUNCTION refuse_change();

INSERT INTO fee_schedules (currency, rate_ppm, fixed_minor, cap_minor, minimum_price_minor)
VALUES ('EUR', 50000, 99, 1500, 200), ('USD', 50000, 99, 1500, 200);
