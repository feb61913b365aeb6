CREATE TABLE ledger_closes (
  through date PRIMARY KEY NOT NULL,
  time_zone text NOT NULL,
  ends_at timestamptz(3) NOT NULL,
  closed_at timestamptz(3) NOT NULL,
  last_transaction_id bigint DEFAULT 0 NOT NULL,
  CONSTRAINT ledger_closes_period_over CHECK (ends_at <= closed_at),
  CONSTRAINT ledger_closes_time_zone_named CHECK (time_zone ~ '^[A-Za-z0-9_/+-]+$')
);

CREATE TABLE ledger_open_period (
  only_row boolean PRIMARY KEY DEFAULT true NOT NULL,
  starts_at timestamptz(3),
  CONSTRAINT ledger_open_period_one_row CHECK (only_row)
);

CREATE TABLE ledger_queue (
  transaction_id bigint PRIMARY KEY NOT NULL
) WITH (autovacuum_vacuum_scale_factor = 0, autovacuum_vacuum_threshold = 1000);

CREATE TABLE ledger_seals (
  number bigint PRIMARY KEY NOT NULL,
  sealed_at timestamptz(3) NOT NULL,
  hash bytea NOT NULL,
  transaction_ids bigint[] NOT NULL
);

CREATE TABLE ledger_checkpoints (
  account_id bigint PRIMARY KEY NOT NULL,
  amount_minor bigint NOT NULL
);

CREATE TABLE ledger_totals (
  type text NOT NULL,
  currency currency_code NOT NULL,
  debit_minor bigint NOT NULL,
  credit_minor bigint NOT NULL,
  CONSTRAINT ledger_totals_pkey PRIMARY KEY(type, currency),
  CONSTRAINT ledger_totals_type_known CHECK (type IN ('stripe_balance', 'stripe_clearing', 'bank', 'customer_debt', 'customer_wallet', 'seller_payable', 'tax_payable', 'refunds_payable', 'unapplied_payments', 'gifts_payable', 'stripe_customer_credit', 'sales', 'commission', 'expired_credit', 'stripe_fees', 'promotions', 'dispute_losses', 'adjustments', 'opening_balance', 'fx', 'suspense'))
);

CREATE TABLE ledger_day_totals (
  starts_at timestamptz(3) NOT NULL,
  type text NOT NULL,
  currency currency_code NOT NULL,
  amount_minor bigint NOT NULL,
  CONSTRAINT ledger_day_totals_pkey PRIMARY KEY(starts_at, type, currency),
  CONSTRAINT ledger_day_totals_type_known CHECK (type IN ('stripe_balance', 'stripe_clearing', 'bank', 'customer_debt', 'customer_wallet', 'seller_payable', 'tax_payable', 'refunds_payable', 'unapplied_payments', 'gifts_payable', 'stripe_customer_credit', 'sales', 'commission', 'expired_credit', 'stripe_fees', 'promotions', 'dispute_losses', 'adjustments', 'opening_balance', 'fx', 'suspense'))
);

CREATE TABLE ledger_open_clearing (
  transaction_id bigint PRIMARY KEY NOT NULL
);

INSERT INTO ledger_open_period DEFAULT VALUES;

CREATE TRIGGER ledger_closes_append_only BEFORE UPDATE OR DELETE OR TRUNCATE ON ledger_closes
  EXECUTE FUNCTION refuse_change();
CREATE TRIGGER ledger_seals_append_only BEFORE UPDATE OR DELETE OR TRUNCATE ON ledger_seals
  EXECUTE FUNCTION refuse_change();
CREATE TRIGGER ledger_open_period_by_trigger_only BEFORE INSERT OR UPDATE OR DELETE OR TRUNCATE ON ledger_open_period
  FOR EACH STATEMENT WHEN (pg_trigger_depth() = 0) EXECUTE FUNCTION refuse_change();

-- Every posting already holds a lock on its table until it ends. So this lock waits for the postings
-- under way and holds back the rest, at no cost to them. The timeout bounds how long they are held back.
CREATE FUNCTION ledger_closes_start_period() RETURNS trigger LANGUAGE plpgsql SET lock_timeout = '10s' AS $$
BEGIN
  LOCK TABLE ledger_transactions IN SHARE ROW EXCLUSIVE MODE;
  UPDATE ledger_open_period SET starts_at = NEW.ends_at WHERE starts_at IS NULL OR starts_at < NEW.ends_at;
  IF NOT FOUND THEN
    RAISE EXCEPTION 'the books are already closed through %', NEW.through
      USING ERRCODE = 'check_violation', CONSTRAINT = TG_NAME;
  END IF;
  -- From the sequence, because a snapshot may be older than the postings that the lock waited for.
  NEW.last_transaction_id := coalesce(pg_sequence_last_value(pg_get_serial_sequence('ledger_transactions', 'id')), 0);
  RETURN NEW;
END $$;

CREATE TRIGGER ledger_closes_go_forward BEFORE INSERT ON ledger_closes
  FOR EACH ROW EXECUTE FUNCTION ledger_closes_start_period();

-- A fact is never refused, so one that belongs to a closed period is moved to the start of the open one.
CREATE FUNCTION ledger_transactions_find_period() RETURNS trigger LANGUAGE plpgsql AS $$
DECLARE
  open_from timestamptz := (SELECT starts_at FROM ledger_open_period);
BEGIN
  -- A snapshot that is older than a close does not show it. This insert always conflicts, so it writes
  -- and locks nothing, but it raises a serialization failure if the row has changed since the snapshot.
  IF current_setting('transaction_isolation') <> 'read committed' THEN
    INSERT INTO ledger_open_period DEFAULT VALUES ON CONFLICT DO NOTHING;
  END IF;
  IF NEW.effective_at < open_from THEN
    NEW.moved_from := NEW.effective_at;
    NEW.effective_at := open_from;
  END IF;
  RETURN NEW;
END $$;

CREATE TRIGGER ledger_transactions_land_in_open_period BEFORE INSERT ON ledger_transactions
  FOR EACH ROW EXECUTE FUNCTION ledger_transactions_find_period();

CREATE FUNCTION ledger_transactions_enqueue() RETURNS trigger LANGUAGE plpgsql AS $$
BEGIN
  INSERT INTO ledger_queue VALUES (NEW.id);
  RETURN NULL;
END $$;

CREATE TRIGGER ledger_transactions_await_seal AFTER INSERT ON ledger_transactions
  FOR EACH ROW EXECUTE FUNCTION ledger_transactions_enqueue();

INSERT INTO ledger_queue SELECT id FROM ledger_transactions;

CREATE TRIGGER ledger_queue_filled_by_trigger_only BEFORE INSERT OR UPDATE OR TRUNCATE ON ledger_queue
  FOR EACH STATEMENT WHEN (pg_trigger_depth() = 0) EXECUTE FUNCTION refuse_change();
