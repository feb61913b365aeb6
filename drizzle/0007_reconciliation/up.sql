CREATE TABLE balance_transactions (
  id text PRIMARY KEY NOT NULL,
  type text NOT NULL,
  object_id text NOT NULL,
  currency currency_code NOT NULL,
  amount_minor bigint NOT NULL,
  fee_minor bigint NOT NULL,
  object_currency currency_code NOT NULL,
  object_amount_minor bigint NOT NULL,
  booked_to text,
  bookings integer DEFAULT 0 NOT NULL,
  restated_amount_minor bigint,
  restated_fee_minor bigint,
  payout_id text,
  occurred_at timestamptz(3) NOT NULL,
  CONSTRAINT balance_transactions_booked_to_known CHECK (booked_to IN ('suspense', 'bank', 'stripe_fees', 'fx', 'sales', 'dispute_losses', 'adjustments', 'opening_balance'))
);

CREATE TABLE reconciliations (
  id text PRIMARY KEY NOT NULL,
  stage text NOT NULL,
  since timestamptz(3) NOT NULL,
  cursor text,
  read integer DEFAULT 0 NOT NULL,
  imported integer DEFAULT 0 NOT NULL,
  repaired integer DEFAULT 0 NOT NULL,
  report jsonb,
  started_at timestamptz(3) NOT NULL,
  finished_at timestamptz(3),
  CONSTRAINT reconciliations_stage_known CHECK (stage IN ('importing', 'repairing', 'finished')),
  CONSTRAINT reconciliations_report_when_finished CHECK ((stage = 'finished') = (report IS NOT NULL))
);

CREATE TABLE stripe_payouts (
  id text PRIMARY KEY NOT NULL,
  state text NOT NULL,
  currency currency_code NOT NULL,
  amount_minor bigint NOT NULL,
  lines_awaited boolean NOT NULL,
  arrives_at timestamptz(3) NOT NULL,
  created_at timestamptz(3) NOT NULL,
  CONSTRAINT stripe_payouts_state_known CHECK (state IN ('pending', 'paid', 'failed'))
);

ALTER TABLE balance_transactions ADD CONSTRAINT balance_transactions_payout_id_stripe_payouts_id_fk FOREIGN KEY (payout_id) REFERENCES stripe_payouts(id);

CREATE INDEX balance_transactions_by_object ON balance_transactions (object_id);
CREATE INDEX balance_transactions_by_time ON balance_transactions (occurred_at, id);
CREATE INDEX balance_transactions_by_payout ON balance_transactions (payout_id) WHERE payout_id IS NOT NULL;
CREATE INDEX balance_transactions_in_suspense ON balance_transactions (id) WHERE booked_to = 'suspense';
CREATE INDEX balance_transactions_restated ON balance_transactions (id) WHERE restated_amount_minor IS NOT NULL;
CREATE UNIQUE INDEX reconciliations_one_unfinished ON reconciliations ((true)) WHERE finished_at IS NULL;

CREATE TRIGGER balance_transactions_facts_fixed
  BEFORE UPDATE OF id, type, object_id, currency, amount_minor, fee_minor, object_currency, object_amount_minor, occurred_at
    OR DELETE OR TRUNCATE ON balance_transactions
  EXECUTE FUNCTION refuse_change();
