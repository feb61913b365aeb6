CREATE TABLE add_on_grants (
  order_id text NOT NULL,
  product_version_id text NOT NULL,
  plan_grant_id text NOT NULL,
  quantity integer NOT NULL,
  CONSTRAINT add_on_grants_pkey PRIMARY KEY(order_id, product_version_id),
  CONSTRAINT add_on_grants_not_negative CHECK (quantity >= 0)
);

CREATE TABLE auto_renewals (
  subscription_id text PRIMARY KEY NOT NULL,
  consent_id text,
  cycle_ends_at timestamptz(3),
  order_id text,
  failures integer DEFAULT 0 NOT NULL,
  due_at timestamptz(3)
);

CREATE TABLE billing_sessions (
  id text PRIMARY KEY NOT NULL,
  customer_id text NOT NULL,
  purpose text NOT NULL,
  request jsonb NOT NULL,
  stripe_session_id text,
  stripe_subscription_id text,
  check_at timestamptz(3),
  created_at timestamptz(3) NOT NULL,
  CONSTRAINT billing_sessions_stripe_session_id_unique UNIQUE(stripe_session_id),
  CONSTRAINT billing_sessions_stripe_subscription_id_unique UNIQUE(stripe_subscription_id),
  CONSTRAINT billing_sessions_purpose_known CHECK (purpose IN ('subscribe', 'save_card'))
);

CREATE TABLE entitlements (
  customer_id text PRIMARY KEY NOT NULL,
  version integer NOT NULL,
  desired jsonb NOT NULL,
  changes_at timestamptz(3)
);

CREATE TABLE grandfathered_products (
  stripe_product_id text PRIMARY KEY NOT NULL
);

CREATE TABLE plan_grants (
  id text PRIMARY KEY NOT NULL,
  subscription_id text NOT NULL,
  sequence integer NOT NULL,
  source_id text NOT NULL,
  plan_version_id text NOT NULL,
  mode text NOT NULL,
  seconds bigint NOT NULL,
  currency currency_code,
  worth_minor bigint NOT NULL,
  list_minor bigint NOT NULL,
  returned_minor bigint DEFAULT 0 NOT NULL,
  granted_at timestamptz(3) NOT NULL,
  revoked_at timestamptz(3),
  CONSTRAINT plan_grants_source_id_unique UNIQUE(source_id),
  CONSTRAINT plan_grants_in_sequence UNIQUE(subscription_id, sequence),
  CONSTRAINT plan_grants_mode_known CHECK (mode IN ('append', 'trial', 'carry', 'convert')),
  CONSTRAINT plan_grants_last CHECK (seconds > 0)
);

CREATE TABLE provider_settings (
  provider text PRIMARY KEY NOT NULL,
  sealed_settings text,
  capability_passed_at timestamptz(3),
  unattended_charging boolean DEFAULT false NOT NULL,
  CONSTRAINT provider_settings_provider_known CHECK (provider IN ('stripe', 'manual')),
  CONSTRAINT provider_settings_tested_first CHECK (NOT unattended_charging OR capability_passed_at IS NOT NULL)
);

CREATE TABLE renewal_consents (
  id text PRIMARY KEY NOT NULL,
  subscription_id text NOT NULL,
  method text NOT NULL,
  text text NOT NULL,
  currency currency_code NOT NULL,
  plan_version_id text NOT NULL,
  add_on_version_ids text[] NOT NULL,
  buyer_country text,
  accepted_at timestamptz(3) NOT NULL,
  CONSTRAINT renewal_consents_method_known CHECK (method IN ('wallet', 'card'))
);

CREATE TABLE saved_cards (
  customer_id text PRIMARY KEY NOT NULL,
  stripe_customer_id text NOT NULL,
  payment_method_id text NOT NULL,
  session_id text NOT NULL
);

CREATE TABLE stripe_invoices (
  id text PRIMARY KEY NOT NULL,
  subscription_id text NOT NULL,
  order_id text,
  currency currency_code NOT NULL,
  total_minor bigint NOT NULL,
  tax_minor bigint NOT NULL,
  tax_rate_ppm integer NOT NULL,
  tax_country text,
  tax_treatment text NOT NULL,
  CONSTRAINT stripe_invoices_order_id_unique UNIQUE(order_id),
  CONSTRAINT stripe_invoices_tax_treatment_known CHECK (tax_treatment IN ('standard', 'reduced', 'zero_rated', 'exempt', 'reverse_charge', 'out_of_scope'))
);

CREATE TABLE stripe_prices (
  id text PRIMARY KEY NOT NULL,
  stripe_product_id text NOT NULL,
  currency currency_code NOT NULL,
  amount_minor bigint,
  cadence text,
  plan_id text
);

CREATE TABLE stripe_subscriptions (
  subscription_id text PRIMARY KEY NOT NULL,
  stripe_subscription_id text NOT NULL,
  stripe_customer_id text NOT NULL,
  stripe_price_id text NOT NULL,
  plan_version_id text NOT NULL,
  state text NOT NULL,
  period_ends_at timestamptz(3) NOT NULL,
  cancel_at timestamptz(3),
  unpaid_since timestamptz(3),
  check_at timestamptz(3),
  CONSTRAINT stripe_subscriptions_stripe_subscription_id_unique UNIQUE(stripe_subscription_id),
  CONSTRAINT stripe_subscriptions_state_known CHECK (state IN ('incomplete', 'trialing', 'active', 'past_due', 'paused', 'ended'))
);

CREATE TABLE subscriptions (
  id text PRIMARY KEY NOT NULL,
  customer_id text NOT NULL,
  billing text NOT NULL,
  created_at timestamptz(3) NOT NULL,
  CONSTRAINT subscriptions_billing_known CHECK (billing IN ('prepaid', 'stripe'))
);

CREATE TABLE trials (
  customer_id text PRIMARY KEY NOT NULL,
  order_id text NOT NULL
);

ALTER TABLE add_on_grants ADD CONSTRAINT add_on_grants_order_id_orders_id_fk FOREIGN KEY (order_id) REFERENCES orders(id);
ALTER TABLE add_on_grants ADD CONSTRAINT add_on_grants_product_version_id_product_versions_id_fk FOREIGN KEY (product_version_id) REFERENCES product_versions(id);
ALTER TABLE add_on_grants ADD CONSTRAINT add_on_grants_plan_grant_id_plan_grants_id_fk FOREIGN KEY (plan_grant_id) REFERENCES plan_grants(id);
ALTER TABLE auto_renewals ADD CONSTRAINT auto_renewals_subscription_id_subscriptions_id_fk FOREIGN KEY (subscription_id) REFERENCES subscriptions(id);
ALTER TABLE auto_renewals ADD CONSTRAINT auto_renewals_consent_id_renewal_consents_id_fk FOREIGN KEY (consent_id) REFERENCES renewal_consents(id);
ALTER TABLE auto_renewals ADD CONSTRAINT auto_renewals_order_id_orders_id_fk FOREIGN KEY (order_id) REFERENCES orders(id);
ALTER TABLE billing_sessions ADD CONSTRAINT billing_sessions_customer_id_customers_id_fk FOREIGN KEY (customer_id) REFERENCES customers(id);
ALTER TABLE entitlements ADD CONSTRAINT entitlements_customer_id_customers_id_fk FOREIGN KEY (customer_id) REFERENCES customers(id);
ALTER TABLE plan_grants ADD CONSTRAINT plan_grants_subscription_id_subscriptions_id_fk FOREIGN KEY (subscription_id) REFERENCES subscriptions(id);
ALTER TABLE plan_grants ADD CONSTRAINT plan_grants_plan_version_id_product_versions_id_fk FOREIGN KEY (plan_version_id) REFERENCES product_versions(id);
ALTER TABLE renewal_consents ADD CONSTRAINT renewal_consents_subscription_id_subscriptions_id_fk FOREIGN KEY (subscription_id) REFERENCES subscriptions(id);
ALTER TABLE renewal_consents ADD CONSTRAINT renewal_consents_plan_version_id_product_versions_id_fk FOREIGN KEY (plan_version_id) REFERENCES product_versions(id);
ALTER TABLE saved_cards ADD CONSTRAINT saved_cards_customer_id_customers_id_fk FOREIGN KEY (customer_id) REFERENCES customers(id);
ALTER TABLE stripe_invoices ADD CONSTRAINT stripe_invoices_subscription_id_subscriptions_id_fk FOREIGN KEY (subscription_id) REFERENCES subscriptions(id);
ALTER TABLE stripe_invoices ADD CONSTRAINT stripe_invoices_order_id_orders_id_fk FOREIGN KEY (order_id) REFERENCES orders(id);
ALTER TABLE stripe_prices ADD CONSTRAINT stripe_prices_plan_id_products_id_fk FOREIGN KEY (plan_id) REFERENCES products(id);
ALTER TABLE stripe_subscriptions ADD CONSTRAINT stripe_subscriptions_subscription_id_subscriptions_id_fk FOREIGN KEY (subscription_id) REFERENCES subscriptions(id);
ALTER TABLE stripe_subscriptions ADD CONSTRAINT stripe_subscriptions_plan_version_id_product_versions_id_fk FOREIGN KEY (plan_version_id) REFERENCES product_versions(id);
ALTER TABLE subscriptions ADD CONSTRAINT subscriptions_customer_id_customers_id_fk FOREIGN KEY (customer_id) REFERENCES customers(id);
ALTER TABLE trials ADD CONSTRAINT trials_customer_id_customers_id_fk FOREIGN KEY (customer_id) REFERENCES customers(id);
ALTER TABLE trials ADD CONSTRAINT trials_order_id_orders_id_fk FOREIGN KEY (order_id) REFERENCES orders(id);

CREATE INDEX add_on_grants_by_plan_grant ON add_on_grants (plan_grant_id);
CREATE INDEX auto_renewals_due ON auto_renewals (due_at) WHERE due_at IS NOT NULL;
CREATE INDEX billing_sessions_open ON billing_sessions (customer_id) WHERE check_at IS NOT NULL;
CREATE INDEX entitlements_changing ON entitlements (changes_at) WHERE changes_at IS NOT NULL;
CREATE INDEX stripe_invoices_by_subscription ON stripe_invoices (subscription_id);
CREATE INDEX stripe_subscriptions_due ON stripe_subscriptions (check_at);
CREATE INDEX subscriptions_by_customer ON subscriptions (customer_id);

CREATE TRIGGER renewal_consents_append_only BEFORE UPDATE OR DELETE OR TRUNCATE ON renewal_consents
  EXECUTE FUNCTION refuse_change();
CREATE TRIGGER stripe_invoices_append_only BEFORE UPDATE OR DELETE OR TRUNCATE ON stripe_invoices
  EXECUTE FUNCTION refuse_change();
CREATE TRIGGER plan_grants_terms_fixed
  BEFORE UPDATE OF id, subscription_id, sequence, source_id, plan_version_id, mode, seconds, currency, worth_minor,
    list_minor, granted_at OR DELETE OR TRUNCATE ON plan_grants
  EXECUTE FUNCTION refuse_change();
