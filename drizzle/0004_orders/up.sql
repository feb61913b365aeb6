CREATE TABLE checkouts (
  id text PRIMARY KEY NOT NULL,
  customer_id text NOT NULL,
  state text NOT NULL,
  selection jsonb NOT NULL,
  quote jsonb NOT NULL,
  order_id text,
  expires_at timestamptz(3) NOT NULL,
  created_at timestamptz(3) NOT NULL,
  CONSTRAINT checkouts_order_id_unique UNIQUE(order_id),
  CONSTRAINT checkouts_state_known CHECK (state IN ('open', 'replaced', 'confirmed')),
  CONSTRAINT checkouts_order_when_confirmed CHECK ((state = 'confirmed') = (order_id IS NOT NULL))
);

CREATE TABLE consents (
  id text PRIMARY KEY NOT NULL,
  order_id text NOT NULL,
  text text NOT NULL,
  accepted_at timestamptz(3) NOT NULL,
  CONSTRAINT consents_one_per_order UNIQUE(order_id)
);

CREATE TABLE fulfilment_reports (
  id text PRIMARY KEY NOT NULL,
  order_id text NOT NULL,
  outcome text NOT NULL,
  reported_at timestamptz(3) NOT NULL,
  CONSTRAINT fulfilment_reports_outcome_known CHECK (outcome IN ('delivered', 'failed', 'unknown'))
);

CREATE TABLE fulfilments (
  id text PRIMARY KEY NOT NULL,
  order_id text NOT NULL,
  purpose text NOT NULL,
  event_id text NOT NULL,
  created_at timestamptz(3) NOT NULL,
  CONSTRAINT fulfilments_event_id_unique UNIQUE(event_id),
  CONSTRAINT fulfilments_one_per_purpose UNIQUE(order_id, purpose),
  CONSTRAINT fulfilments_purpose_known CHECK (purpose IN ('deliver'))
);

CREATE TABLE manual_decisions (
  intent_id text PRIMARY KEY NOT NULL,
  outcome text NOT NULL,
  currency currency_code,
  amount_minor bigint,
  decided_at timestamptz(3) NOT NULL,
  CONSTRAINT manual_decisions_outcome_known CHECK (outcome IN ('approved', 'rejected')),
  CONSTRAINT manual_decisions_amount_when_approved CHECK ((outcome = 'approved') = (amount_minor IS NOT NULL AND currency IS NOT NULL))
);

CREATE TABLE order_lines (
  order_id text NOT NULL,
  position integer NOT NULL,
  kind text NOT NULL,
  product_version_id text,
  seller_id text,
  sku text NOT NULL,
  name text NOT NULL,
  quantity integer NOT NULL,
  currency currency_code NOT NULL,
  unit_amount_minor bigint NOT NULL,
  subtotal_minor bigint NOT NULL,
  discount_minor bigint NOT NULL,
  tax_minor bigint NOT NULL,
  tax_rate_ppm integer NOT NULL,
  tax_country text,
  tax_treatment text NOT NULL,
  tax_inclusive boolean NOT NULL,
  tax_liable text NOT NULL,
  fee_tax_rate_ppm integer,
  fee_tax_country text,
  tax_leg_minor bigint NOT NULL,
  seller_leg_minor bigint NOT NULL,
  platform_leg_minor bigint NOT NULL,
  promotion_leg_minor bigint NOT NULL,
  kind_terms jsonb,
  service_starts_at timestamptz(3),
  service_ends_at timestamptz(3),
  CONSTRAINT order_lines_pkey PRIMARY KEY(order_id, position),
  CONSTRAINT order_lines_kind_known CHECK (kind IN ('product', 'top_up', 'credit_pack', 'ticket', 'plan', 'plan_add_on', 'invoice', 'gift')),
  CONSTRAINT order_lines_tax_treatment_known CHECK (tax_treatment IN ('standard', 'reduced', 'zero_rated', 'exempt', 'reverse_charge', 'out_of_scope')),
  CONSTRAINT order_lines_tax_liable_known CHECK (tax_liable IN ('platform', 'seller')),
  CONSTRAINT order_lines_quantity_positive CHECK (quantity > 0 AND subtotal_minor >= 0),
  CONSTRAINT order_lines_discount_within_subtotal CHECK (discount_minor BETWEEN 0 AND subtotal_minor),
  CONSTRAINT order_lines_legs_add_up CHECK (tax_leg_minor + seller_leg_minor + platform_leg_minor - promotion_leg_minor = subtotal_minor - discount_minor),
  CONSTRAINT order_lines_legs_not_negative CHECK (LEAST(tax_leg_minor, seller_leg_minor, platform_leg_minor, promotion_leg_minor) >= 0),
  CONSTRAINT order_lines_tax_leg_follows_liability CHECK (tax_leg_minor = CASE tax_liable WHEN 'platform' THEN tax_minor ELSE 0 END OR (tax_liable = 'seller' AND fee_tax_rate_ppm IS NOT NULL)),
  CONSTRAINT order_lines_ticket_fee_below_price CHECK (kind <> 'ticket' OR (promotion_leg_minor = 0 AND (seller_leg_minor > 0 OR subtotal_minor = 0))),
  CONSTRAINT order_lines_seller_named CHECK (seller_id IS NOT NULL OR (seller_leg_minor = 0 AND tax_liable = 'platform')),
  CONSTRAINT order_lines_service_period_whole CHECK ((service_starts_at IS NULL) = (service_ends_at IS NULL) AND service_starts_at < service_ends_at)
);

CREATE TABLE order_transitions (
  order_id text NOT NULL,
  version integer NOT NULL,
  state text NOT NULL,
  entered_at timestamptz(3) NOT NULL,
  CONSTRAINT order_transitions_pkey PRIMARY KEY(order_id, version),
  CONSTRAINT order_transitions_state_known CHECK (state IN ('pending', 'processing', 'paid', 'failed', 'expired', 'cancelled'))
);

CREATE TABLE orders (
  id text PRIMARY KEY NOT NULL,
  customer_id text,
  idempotency_key text NOT NULL,
  request_hash text NOT NULL,
  state text NOT NULL,
  version integer DEFAULT 1 NOT NULL,
  currency currency_code NOT NULL,
  line_count integer NOT NULL,
  subtotal_minor bigint NOT NULL,
  discount_minor bigint NOT NULL,
  wallet_minor bigint NOT NULL,
  external_minor bigint NOT NULL,
  paid_minor bigint DEFAULT 0 NOT NULL,
  refunded_minor bigint DEFAULT 0 NOT NULL,
  disputed_minor bigint DEFAULT 0 NOT NULL,
  offset_minor bigint DEFAULT 0 NOT NULL,
  provider text DEFAULT 'stripe' NOT NULL,
  promotion_code text,
  reference text,
  metadata jsonb NOT NULL,
  buyer_email text,
  buyer_country text,
  buyer_vat_id text,
  buyer_locale text,
  consent_text text,
  create_invoice boolean NOT NULL,
  allow_delayed_payment boolean NOT NULL,
  expires_at timestamptz(3) NOT NULL,
  paid_at timestamptz(3),
  created_at timestamptz(3) NOT NULL,
  updated_at timestamptz(3) NOT NULL,
  CONSTRAINT orders_one_per_key UNIQUE NULLS NOT DISTINCT(idempotency_key, customer_id),
  CONSTRAINT orders_state_known CHECK (state IN ('pending', 'processing', 'paid', 'failed', 'expired', 'cancelled')),
  CONSTRAINT orders_parts_add_up CHECK (wallet_minor + external_minor = subtotal_minor - discount_minor),
  CONSTRAINT orders_parts_not_negative CHECK (wallet_minor >= 0 AND external_minor >= 0),
  CONSTRAINT orders_discount_within_subtotal CHECK (discount_minor BETWEEN 0 AND subtotal_minor),
  CONSTRAINT orders_refunded_within_paid CHECK (refunded_minor BETWEEN 0 AND paid_minor),
  CONSTRAINT orders_disputed_within_paid CHECK (disputed_minor = 0 OR disputed_minor BETWEEN 0 AND paid_minor - refunded_minor),
  CONSTRAINT orders_wallet_needs_customer CHECK (wallet_minor = 0 OR customer_id IS NOT NULL),
  CONSTRAINT orders_provider_known CHECK (provider IN ('stripe', 'manual')),
  CONSTRAINT orders_paid_at_when_paid CHECK ((state = 'paid') = (paid_at IS NOT NULL)),
  CONSTRAINT orders_nothing_paid_until_paid CHECK (paid_at IS NOT NULL OR paid_minor = 0)
);

CREATE TABLE payment_events (
  id bigint PRIMARY KEY GENERATED ALWAYS AS IDENTITY,
  intent_id text NOT NULL,
  provider_event_id text,
  type text NOT NULL,
  result text NOT NULL,
  recorded_at timestamptz(3) NOT NULL,
  CONSTRAINT payment_events_once UNIQUE NULLS NOT DISTINCT(intent_id, provider_event_id, type),
  CONSTRAINT payment_events_type_known CHECK (type IN ('open', 'declined', 'processing', 'succeeded', 'failed', 'expired')),
  CONSTRAINT payment_events_result_known CHECK (result IN ('settled', 'unapplied', 'recorded', 'unchanged'))
);

CREATE TABLE payment_intents (
  id text PRIMARY KEY NOT NULL,
  order_id text NOT NULL,
  provider text NOT NULL,
  idempotency_key text NOT NULL,
  request jsonb NOT NULL,
  off_session boolean DEFAULT false NOT NULL,
  success_url text,
  cancel_url text,
  state text NOT NULL,
  provider_reference text,
  provider_payment_id text,
  url text,
  close_reason text,
  check_at timestamptz(3),
  created_at timestamptz(3) NOT NULL,
  CONSTRAINT payment_intents_one_per_key UNIQUE(provider, idempotency_key),
  CONSTRAINT payment_intents_one_per_reference UNIQUE(provider, provider_reference),
  CONSTRAINT payment_intents_one_per_payment UNIQUE(provider, provider_payment_id),
  CONSTRAINT payment_intents_provider_known CHECK (provider IN ('stripe', 'manual')),
  CONSTRAINT payment_intents_state_known CHECK (state IN ('creating', 'open', 'processing', 'succeeded', 'failed', 'expired', 'refused', 'abandoned')),
  CONSTRAINT payment_intents_close_reason_known CHECK (close_reason IN ('replaced', 'cancelled', 'expired')),
  CONSTRAINT payment_intents_reference_once_answered CHECK (provider_reference IS NOT NULL OR state IN ('creating', 'refused', 'abandoned'))
);

CREATE TABLE payments (
  id text PRIMARY KEY NOT NULL,
  order_id text NOT NULL,
  intent_id text,
  provider text NOT NULL,
  provider_charge_id text NOT NULL,
  currency currency_code NOT NULL,
  amount_minor bigint NOT NULL,
  unapplied_reason text,
  owed_minor bigint DEFAULT 0 NOT NULL,
  excess_minor bigint DEFAULT 0 NOT NULL,
  debtor_id text,
  resolve_at timestamptz(3),
  receipt_url text,
  invoice_id text,
  paid_at timestamptz(3) NOT NULL,
  CONSTRAINT payments_intent_id_unique UNIQUE(intent_id),
  CONSTRAINT payments_one_per_charge UNIQUE(provider, provider_charge_id),
  CONSTRAINT payments_provider_known CHECK (provider IN ('stripe', 'manual')),
  CONSTRAINT payments_unapplied_reason_known CHECK (unapplied_reason IN ('second_payment', 'wrong_currency', 'overpaid', 'underpaid', 'order_cancelled', 'no_longer_available')),
  CONSTRAINT payments_amount_positive CHECK (amount_minor > 0),
  CONSTRAINT payments_owed_or_in_excess CHECK (LEAST(owed_minor, excess_minor) = 0)
);

CREATE TABLE product_prices (
  version_id text NOT NULL,
  currency currency_code NOT NULL,
  unit_amount_minor bigint NOT NULL,
  credit_minor bigint,
  CONSTRAINT product_prices_pkey PRIMARY KEY(version_id, currency),
  CONSTRAINT product_prices_not_negative CHECK (unit_amount_minor >= 0)
);

CREATE TABLE product_stock (
  product_id text PRIMARY KEY NOT NULL,
  on_hand integer,
  held integer DEFAULT 0 NOT NULL,
  CONSTRAINT product_stock_never_oversold CHECK (held >= 0 AND held <= on_hand)
);

CREATE TABLE product_tax_rates (
  version_id text NOT NULL,
  country text NOT NULL,
  rate_ppm integer NOT NULL,
  treatment text NOT NULL,
  CONSTRAINT product_tax_rates_pkey PRIMARY KEY(version_id, country),
  CONSTRAINT product_tax_rates_treatment_known CHECK (treatment IN ('standard', 'reduced', 'zero_rated', 'exempt', 'reverse_charge', 'out_of_scope')),
  CONSTRAINT product_tax_rates_rate_fits CHECK (rate_ppm = 0 OR (rate_ppm BETWEEN 1 AND 1000000 AND treatment IN ('standard', 'reduced')))
);

CREATE TABLE product_versions (
  id text PRIMARY KEY NOT NULL,
  product_id text NOT NULL,
  version integer NOT NULL,
  name text NOT NULL,
  description text,
  seller_id text,
  tax_inclusive boolean NOT NULL,
  tax_liable text NOT NULL,
  kind_terms jsonb DEFAULT '{}'::jsonb NOT NULL,
  published_at timestamptz(3) NOT NULL,
  CONSTRAINT product_versions_number UNIQUE(product_id, version),
  CONSTRAINT product_versions_tax_liable_known CHECK (tax_liable IN ('platform', 'seller')),
  CONSTRAINT product_versions_liable_seller_named CHECK (tax_liable = 'platform' OR seller_id IS NOT NULL)
);

CREATE TABLE products (
  id text PRIMARY KEY NOT NULL,
  sku text NOT NULL,
  kind text NOT NULL,
  active boolean NOT NULL,
  current_version integer NOT NULL,
  CONSTRAINT products_sku_unique UNIQUE(sku),
  CONSTRAINT products_kind_known CHECK (kind IN ('product', 'credit_pack', 'ticket', 'plan', 'plan_add_on'))
);

CREATE TABLE stock_holds (
  order_id text NOT NULL,
  product_id text NOT NULL,
  quantity integer NOT NULL,
  CONSTRAINT stock_holds_pkey PRIMARY KEY(order_id, product_id),
  CONSTRAINT stock_holds_quantity_positive CHECK (quantity > 0)
);

ALTER TABLE checkouts ADD CONSTRAINT checkouts_customer_id_customers_id_fk FOREIGN KEY (customer_id) REFERENCES customers(id);
ALTER TABLE checkouts ADD CONSTRAINT checkouts_order_id_orders_id_fk FOREIGN KEY (order_id) REFERENCES orders(id);
ALTER TABLE consents ADD CONSTRAINT consents_order_id_orders_id_fk FOREIGN KEY (order_id) REFERENCES orders(id);
ALTER TABLE fulfilment_reports ADD CONSTRAINT fulfilment_reports_order_id_orders_id_fk FOREIGN KEY (order_id) REFERENCES orders(id);
ALTER TABLE fulfilments ADD CONSTRAINT fulfilments_order_id_orders_id_fk FOREIGN KEY (order_id) REFERENCES orders(id);
ALTER TABLE fulfilments ADD CONSTRAINT fulfilments_event_id_webhook_events_id_fk FOREIGN KEY (event_id) REFERENCES webhook_events(id);
ALTER TABLE manual_decisions ADD CONSTRAINT manual_decisions_intent_id_payment_intents_id_fk FOREIGN KEY (intent_id) REFERENCES payment_intents(id);
ALTER TABLE order_lines ADD CONSTRAINT order_lines_order_id_orders_id_fk FOREIGN KEY (order_id) REFERENCES orders(id);
ALTER TABLE order_lines ADD CONSTRAINT order_lines_product_version_id_product_versions_id_fk FOREIGN KEY (product_version_id) REFERENCES product_versions(id);
ALTER TABLE order_lines ADD CONSTRAINT order_lines_seller_id_sellers_id_fk FOREIGN KEY (seller_id) REFERENCES sellers(id);
ALTER TABLE order_transitions ADD CONSTRAINT order_transitions_order_id_orders_id_fk FOREIGN KEY (order_id) REFERENCES orders(id);
ALTER TABLE orders ADD CONSTRAINT orders_customer_id_customers_id_fk FOREIGN KEY (customer_id) REFERENCES customers(id);
ALTER TABLE payment_events ADD CONSTRAINT payment_events_intent_id_payment_intents_id_fk FOREIGN KEY (intent_id) REFERENCES payment_intents(id);
ALTER TABLE payment_intents ADD CONSTRAINT payment_intents_order_id_orders_id_fk FOREIGN KEY (order_id) REFERENCES orders(id);
ALTER TABLE payments ADD CONSTRAINT payments_order_id_orders_id_fk FOREIGN KEY (order_id) REFERENCES orders(id);
ALTER TABLE payments ADD CONSTRAINT payments_intent_id_payment_intents_id_fk FOREIGN KEY (intent_id) REFERENCES payment_intents(id);
ALTER TABLE payments ADD CONSTRAINT payments_debtor_id_customers_id_fk FOREIGN KEY (debtor_id) REFERENCES customers(id);
ALTER TABLE product_prices ADD CONSTRAINT product_prices_version_id_product_versions_id_fk FOREIGN KEY (version_id) REFERENCES product_versions(id);
ALTER TABLE product_stock ADD CONSTRAINT product_stock_product_id_products_id_fk FOREIGN KEY (product_id) REFERENCES products(id);
ALTER TABLE product_tax_rates ADD CONSTRAINT product_tax_rates_version_id_product_versions_id_fk FOREIGN KEY (version_id) REFERENCES product_versions(id);
ALTER TABLE product_versions ADD CONSTRAINT product_versions_product_id_products_id_fk FOREIGN KEY (product_id) REFERENCES products(id);
ALTER TABLE product_versions ADD CONSTRAINT product_versions_seller_id_sellers_id_fk FOREIGN KEY (seller_id) REFERENCES sellers(id);
ALTER TABLE stock_holds ADD CONSTRAINT stock_holds_order_id_orders_id_fk FOREIGN KEY (order_id) REFERENCES orders(id);
ALTER TABLE stock_holds ADD CONSTRAINT stock_holds_product_id_product_stock_product_id_fk FOREIGN KEY (product_id) REFERENCES product_stock(product_id);

CREATE UNIQUE INDEX checkouts_one_open ON checkouts (customer_id) WHERE state = 'open';
CREATE INDEX fulfilment_reports_by_order ON fulfilment_reports (order_id);
CREATE INDEX order_lines_of_tickets ON order_lines (product_version_id) WHERE kind = 'ticket';
CREATE UNIQUE INDEX orders_one_per_guest_key ON orders (idempotency_key) WHERE idempotency_key LIKE 'guest:%';
CREATE INDEX orders_by_customer ON orders (customer_id, id);
CREATE INDEX orders_by_reference ON orders (reference, id) WHERE reference IS NOT NULL;
CREATE INDEX orders_expiring ON orders (expires_at) WHERE state = 'pending';
CREATE INDEX orders_by_email ON orders (lower(buyer_email)) WHERE buyer_email IS NOT NULL;
CREATE UNIQUE INDEX payment_intents_one_payable ON payment_intents (order_id) WHERE state IN ('creating', 'open');
CREATE INDEX payment_intents_by_order ON payment_intents (order_id);
CREATE INDEX payment_intents_due ON payment_intents (check_at) WHERE check_at IS NOT NULL;
CREATE UNIQUE INDEX payments_one_settles ON payments (order_id) WHERE unapplied_reason IS NULL;
CREATE INDEX payments_by_order ON payments (order_id);
CREATE INDEX payments_to_resolve ON payments (resolve_at) WHERE resolve_at IS NOT NULL;
CREATE INDEX payments_by_time ON payments (paid_at);
CREATE INDEX payments_owed ON payments (id) WHERE owed_minor > 0;

CREATE TRIGGER product_versions_append_only BEFORE UPDATE OR DELETE OR TRUNCATE ON product_versions
  EXECUTE FUNCTION refuse_change();
CREATE TRIGGER product_prices_append_only BEFORE UPDATE OR DELETE OR TRUNCATE ON product_prices
  EXECUTE FUNCTION refuse_change();
CREATE TRIGGER product_tax_rates_append_only BEFORE UPDATE OR DELETE OR TRUNCATE ON product_tax_rates
  EXECUTE FUNCTION refuse_change();
CREATE TRIGGER order_lines_append_only BEFORE UPDATE OR DELETE OR TRUNCATE ON order_lines
  EXECUTE FUNCTION refuse_change();
CREATE TRIGGER order_transitions_append_only BEFORE UPDATE OR DELETE OR TRUNCATE ON order_transitions
  EXECUTE FUNCTION refuse_change();
CREATE TRIGGER consents_append_only BEFORE UPDATE OR DELETE OR TRUNCATE ON consents
  EXECUTE FUNCTION refuse_change();
CREATE TRIGGER fulfilments_append_only BEFORE UPDATE OR DELETE OR TRUNCATE ON fulfilments
  EXECUTE FUNCTION refuse_change();
CREATE TRIGGER payment_events_append_only BEFORE UPDATE OR DELETE OR TRUNCATE ON payment_events
  EXECUTE FUNCTION refuse_change();
CREATE TRIGGER manual_decisions_append_only BEFORE UPDATE OR DELETE OR TRUNCATE ON manual_decisions
  EXECUTE FUNCTION refuse_change();
CREATE TRIGGER fulfilment_reports_append_only BEFORE UPDATE OR DELETE OR TRUNCATE ON fulfilment_reports
  EXECUTE FUNCTION refuse_change();
CREATE TRIGGER orders_kept BEFORE DELETE OR TRUNCATE ON orders EXECUTE FUNCTION refuse_change();
CREATE TRIGGER orders_terms_fixed
  BEFORE UPDATE OF id, idempotency_key, currency, line_count, subtotal_minor, discount_minor, wallet_minor, external_minor
  ON orders
  EXECUTE FUNCTION refuse_change();
CREATE TRIGGER payments_facts_fixed
  BEFORE UPDATE OF id, order_id, intent_id, provider, provider_charge_id, currency, amount_minor, unapplied_reason, paid_at
    OR DELETE OR TRUNCATE ON payments
  EXECUTE FUNCTION refuse_change();
CREATE TRIGGER checkouts_closed_for_good BEFORE UPDATE OF state, order_id ON checkouts
  FOR EACH ROW WHEN (OLD.state <> 'open') EXECUTE FUNCTION refuse_change();
CREATE TRIGGER orders_owner_fixed BEFORE UPDATE OF customer_id ON orders
  FOR EACH ROW WHEN (OLD.customer_id IS NOT NULL) EXECUTE FUNCTION refuse_change();

CREATE FUNCTION orders_pass_gate() RETURNS trigger LANGUAGE plpgsql AS $$
BEGIN
  IF TG_OP = 'UPDATE' AND NEW.state = OLD.state THEN
    RETURN NULL;
  END IF;
  IF (coalesce(OLD.state, 'nothing'), NEW.state) NOT IN (
    ('nothing', 'pending'),
    ('pending', 'processing'), ('pending', 'paid'), ('pending', 'failed'), ('pending', 'expired'), ('pending', 'cancelled'),
    ('processing', 'paid'), ('processing', 'failed'),
    ('failed', 'paid'), ('expired', 'paid')
  ) THEN
    RAISE EXCEPTION 'order % cannot go from % to %', NEW.id, coalesce(OLD.state, 'nothing'), NEW.state
      USING ERRCODE = 'check_violation', CONSTRAINT = TG_NAME;
  END IF;
  INSERT INTO order_transitions (order_id, version, state, entered_at)
  VALUES (NEW.id, NEW.version, NEW.state, NEW.updated_at);
  RETURN NULL;
END $$;

CREATE TRIGGER orders_state_gate AFTER INSERT OR UPDATE OF state ON orders
  FOR EACH ROW EXECUTE FUNCTION orders_pass_gate();

-- Runs for a new order and for a new line, so that a line cannot be slipped into an old order either.
CREATE FUNCTION orders_check_lines() RETURNS trigger LANGUAGE plpgsql AS $$
DECLARE
  checked_id text := to_jsonb(NEW) ->> TG_ARGV[0];
BEGIN
  PERFORM FROM orders JOIN order_lines AS line ON line.order_id = orders.id
  WHERE orders.id = checked_id
  GROUP BY orders.id
  HAVING count(*) = orders.line_count
     AND sum(line.subtotal_minor) = orders.subtotal_minor
     AND sum(line.discount_minor) = orders.discount_minor
     AND bool_and(line.currency = orders.currency);
  IF NOT FOUND THEN
    RAISE EXCEPTION 'the lines of order % do not add up to it', checked_id
      USING ERRCODE = 'check_violation', CONSTRAINT = 'orders_lines_add_up';
  END IF;
  RETURN NULL;
END $$;

CREATE CONSTRAINT TRIGGER orders_lines_add_up AFTER INSERT ON orders
  DEFERRABLE INITIALLY DEFERRED FOR EACH ROW EXECUTE FUNCTION orders_check_lines('id');
CREATE CONSTRAINT TRIGGER order_lines_add_up AFTER INSERT ON order_lines
  DEFERRABLE INITIALLY DEFERRED FOR EACH ROW EXECUTE FUNCTION orders_check_lines('order_id');
