CREATE TABLE api_keys (
  id text PRIMARY KEY NOT NULL,
  name text NOT NULL,
  secret_hash text NOT NULL,
  scopes text[] NOT NULL,
  created_at timestamptz(3) NOT NULL,
  revoked_at timestamptz(3),
  CONSTRAINT api_keys_secret_hash_unique UNIQUE(secret_hash),
  CONSTRAINT api_keys_scopes_known CHECK (cardinality(scopes) > 0 AND scopes <@ ARRAY['all', 'catalog:read', 'catalog:write', 'customers:read', 'customers:write', 'sellers:read', 'sellers:write', 'payouts:read', 'payouts:write', 'tickets:read', 'tickets:write', 'subscriptions:read', 'subscriptions:write', 'settings:read', 'settings:write', 'promotions:read', 'promotions:write', 'orders:read', 'orders:write', 'refunds:read', 'refunds:write', 'wallets:read', 'wallets:write', 'manual_payments:read', 'manual_payments:write', 'ledger:read', 'books:read', 'books:write', 'events:read', 'events:write', 'webhooks:read', 'webhooks:write', 'notices:read', 'notices:write', 'audit:read', 'metrics:read', 'edge',
    'privacy:read', 'privacy:write']),
  CONSTRAINT api_keys_edge_alone CHECK ('edge' <> ALL (scopes) OR cardinality(scopes) = 1)
);

CREATE TABLE audit_records (
  id text PRIMARY KEY NOT NULL,
  actor text NOT NULL,
  action text NOT NULL,
  subject_id text NOT NULL,
  reason text,
  recorded_at timestamptz(3) NOT NULL,
  CONSTRAINT audit_records_action_known CHECK (action IN ('api_key.created', 'api_key.revoked', 'stripe_event.replayed', 'stripe_event.ignored', 'order.attached', 'order.cancel_requested', 'product.published', 'seller.saved', 'notice.resolved', 'webhook_endpoint.created', 'webhook_endpoint.secret_rotated', 'webhook_endpoint.disabled', 'webhook_event.resent', 'refund.requested', 'refund.completed', 'manual_payment.approved', 'manual_payment.rejected', 'wallet.adjusted', 'wallet.opened', 'top_up_limits.set', 'balance_transaction.classified', 'break.written_off', 'books.closed', 'seller.paused', 'seller.resumed', 'seller.opened', 'order.released', 'fee_schedule.set', 'ticketed_event.published', 'ticketed_event.cancelled', 'maintenance.started', 'maintenance.ended', 'secrets.resealed', 'fulfilment.reported', 'provider.configured', 'provider.tested', 'auto_renewal.started', 'auto_renewal.stopped', 'stripe_price.saved', 'promotion.saved', 'code_batch.created', 'code_batch.revoked', 'referral_rewards.set',
    'customer.exported', 'customer.erased', 'operator.added', 'operator.removed', 'operator.password_reset', 'operator.link_made', 'operator.signed_in', 'reconciliation.requested'))
);

CREATE TABLE customers (
  id text PRIMARY KEY NOT NULL,
  external_id text NOT NULL,
  email text,
  locale text,
  stripe_customer_id text,
  created_at timestamptz(3) NOT NULL,
  erased_at timestamptz(3),
  CONSTRAINT customers_external_id_unique UNIQUE(external_id),
  CONSTRAINT customers_stripe_customer_id_unique UNIQUE(stripe_customer_id)
);

CREATE TABLE idempotency_keys (
  caller text NOT NULL,
  route text NOT NULL,
  key text NOT NULL,
  request_hash text NOT NULL,
  response_status integer,
  response_body text,
  created_at timestamptz(3) NOT NULL,
  CONSTRAINT idempotency_keys_pkey PRIMARY KEY(caller, route, key),
  CONSTRAINT idempotency_keys_no_server_error CHECK (response_status < 500)
);

CREATE TABLE installation (
  only_row boolean PRIMARY KEY DEFAULT true NOT NULL,
  id text NOT NULL,
  stripe_account_id text NOT NULL,
  livemode boolean NOT NULL,
  verified_key_hash text NOT NULL,
  default_currency currency_code,
  country text,
  created_at timestamptz(3) NOT NULL,
  CONSTRAINT installation_one_row CHECK (only_row)
);

CREATE TABLE job_runs (
  name text PRIMARY KEY NOT NULL,
  next_run_at timestamptz(3) NOT NULL,
  last_success_at timestamptz(3)
);

CREATE TABLE leases (
  subject text PRIMARY KEY NOT NULL,
  token text NOT NULL,
  expires_at timestamptz(3) NOT NULL
);

CREATE TABLE maintenance (
  only_row boolean PRIMARY KEY DEFAULT true NOT NULL,
  reason text NOT NULL,
  since timestamptz(3) NOT NULL,
  CONSTRAINT maintenance_one_row CHECK (only_row)
);

CREATE TABLE notices (
  id text PRIMARY KEY NOT NULL,
  kind text NOT NULL,
  subject_id text NOT NULL,
  message text NOT NULL,
  raised_at timestamptz(3) NOT NULL,
  resolved_at timestamptz(3),
  CONSTRAINT notices_kind_known CHECK (kind IN ('unapplied_payment', 'event_dead_lettered', 'event_stalled', 'payment_unreadable', 'delivery_failed', 'fulfilment_unsent', 'refund_failed', 'refund_to_send', 'overpaid_buyer', 'buyer_owed', 'dispute_opened', 'fraud_warning', 'payout_failed', 'reconciliation_break', 'check_failed', 'payout_held', 'transfer_reversed', 'not_restored', 'cancellation_incomplete', 'duplicate_subscription', 'fulfilment_unknown', 'credit_unreachable'))
);

CREATE TABLE sellers (
  id text PRIMARY KEY NOT NULL,
  external_id text NOT NULL,
  commission_ppm integer NOT NULL,
  stripe_account_id text,
  hold_days integer,
  release_on_call boolean DEFAULT false NOT NULL,
  payouts_paused boolean DEFAULT false NOT NULL,
  payout_minimums jsonb DEFAULT '[]'::jsonb NOT NULL,
  created_at timestamptz(3) NOT NULL,
  CONSTRAINT sellers_external_id_unique UNIQUE(external_id),
  CONSTRAINT sellers_stripe_account_id_unique UNIQUE(stripe_account_id),
  CONSTRAINT sellers_commission_range CHECK (commission_ppm BETWEEN 0 AND 1000000)
);

CREATE TABLE webhook_attempts (
  id bigint PRIMARY KEY GENERATED ALWAYS AS IDENTITY,
  event_id text NOT NULL,
  endpoint_id text NOT NULL,
  outcome text NOT NULL,
  status integer,
  attempted_at timestamptz(3) NOT NULL,
  CONSTRAINT webhook_attempts_outcome_known CHECK (outcome IN ('delivered', 'rejected', 'timeout', 'unreachable'))
);

CREATE TABLE webhook_deliveries (
  event_id text NOT NULL,
  endpoint_id text NOT NULL,
  state text NOT NULL,
  failures integer DEFAULT 0 NOT NULL,
  next_attempt_at timestamptz(3),
  CONSTRAINT webhook_deliveries_pkey PRIMARY KEY(event_id, endpoint_id),
  CONSTRAINT webhook_deliveries_state_known CHECK (state IN ('pending', 'delivered', 'failed', 'cancelled')),
  CONSTRAINT webhook_deliveries_due_when_pending CHECK ((state = 'pending') = (next_attempt_at IS NOT NULL))
);

CREATE TABLE webhook_endpoints (
  id text PRIMARY KEY NOT NULL,
  url text NOT NULL,
  event_types text[],
  sealed_secret text NOT NULL,
  previous_sealed_secret text,
  previous_secret_expires_at timestamptz(3),
  created_at timestamptz(3) NOT NULL,
  disabled_at timestamptz(3),
  CONSTRAINT webhook_endpoints_event_types_known CHECK (event_types <@ ARRAY['order.processing', 'order.paid', 'order.failed', 'order.expired', 'order.cancelled', 'payment.unapplied', 'notice.raised', 'refund.created', 'refund.succeeded', 'refund.failed', 'dispute.opened', 'dispute.updated', 'seller.ready', 'seller.restricted', 'transfer.sent', 'transfer.reversed', 'bank_payout.paid', 'bank_payout.failed', 'ticket.checked_in', 'ticket.voided', 'ticket.restored', 'entitlement.updated', 'renewal.failed', 'stripe.forwarded'])
);

CREATE TABLE webhook_events (
  id text PRIMARY KEY NOT NULL,
  type text NOT NULL,
  subject_id text NOT NULL,
  body text NOT NULL,
  created_at timestamptz(3) NOT NULL,
  CONSTRAINT webhook_events_type_known CHECK (type IN ('order.processing', 'order.paid', 'order.failed', 'order.expired', 'order.cancelled', 'payment.unapplied', 'notice.raised', 'refund.created', 'refund.succeeded', 'refund.failed', 'dispute.opened', 'dispute.updated', 'seller.ready', 'seller.restricted', 'transfer.sent', 'transfer.reversed', 'bank_payout.paid', 'bank_payout.failed', 'ticket.checked_in', 'ticket.voided', 'ticket.restored', 'entitlement.updated', 'renewal.failed', 'stripe.forwarded'))
);

ALTER TABLE webhook_attempts ADD CONSTRAINT webhook_attempts_delivery_fk FOREIGN KEY (event_id, endpoint_id) REFERENCES webhook_deliveries(event_id, endpoint_id);
ALTER TABLE webhook_deliveries ADD CONSTRAINT webhook_deliveries_event_id_webhook_events_id_fk FOREIGN KEY (event_id) REFERENCES webhook_events(id);
ALTER TABLE webhook_deliveries ADD CONSTRAINT webhook_deliveries_endpoint_id_webhook_endpoints_id_fk FOREIGN KEY (endpoint_id) REFERENCES webhook_endpoints(id);

CREATE INDEX audit_records_by_subject ON audit_records (subject_id);
CREATE INDEX idempotency_keys_by_time ON idempotency_keys (created_at);
CREATE UNIQUE INDEX notices_one_open ON notices (subject_id, kind) WHERE resolved_at IS NULL;
CREATE INDEX webhook_attempts_by_event ON webhook_attempts (event_id);
CREATE INDEX webhook_deliveries_due ON webhook_deliveries (endpoint_id, next_attempt_at) WHERE state = 'pending';
CREATE INDEX webhook_deliveries_failed ON webhook_deliveries (event_id) WHERE state = 'failed';
CREATE INDEX webhook_events_by_subject ON webhook_events (subject_id);
CREATE INDEX customers_by_email ON customers (lower(email)) WHERE email IS NOT NULL;

CREATE TRIGGER audit_records_append_only BEFORE UPDATE OR DELETE OR TRUNCATE ON audit_records
  EXECUTE FUNCTION refuse_change();
CREATE TRIGGER webhook_events_append_only
  BEFORE UPDATE OF id, type, subject_id, created_at OR DELETE OR TRUNCATE ON webhook_events
  EXECUTE FUNCTION refuse_change();

-- The one change that an event's body allows: it loses the shop's id for the customer, and the shop's metadata.
CREATE FUNCTION erased_event_body(body text) RETURNS text LANGUAGE sql IMMUTABLE AS $$
  SELECT jsonb_set(jsonb_set(jsonb_set(jsonb_set(body::jsonb,
    '{data,customer}', '"erased"', false),
    '{data,entitlement,customer}', '"erased"', false),
    '{data,order,customer}', '"erased"', false),
    '{data,order,metadata}', '{}', false)::text
$$;

CREATE TRIGGER webhook_events_only_erased BEFORE UPDATE OF body ON webhook_events
  FOR EACH ROW WHEN (NEW.body <> erased_event_body(OLD.body)) EXECUTE FUNCTION refuse_change();
CREATE TRIGGER webhook_attempts_append_only BEFORE UPDATE OR DELETE OR TRUNCATE ON webhook_attempts
  EXECUTE FUNCTION refuse_change();
CREATE TRIGGER installation_fixed
  BEFORE UPDATE OF id, stripe_account_id, livemode OR DELETE OR TRUNCATE ON installation
  EXECUTE FUNCTION refuse_change();
