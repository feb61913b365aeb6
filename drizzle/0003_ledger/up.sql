CREATE TABLE ledger_accounts (
  id bigint PRIMARY KEY GENERATED ALWAYS AS IDENTITY,
  type text NOT NULL,
  owner_id text,
  currency currency_code NOT NULL,
  CONSTRAINT ledger_accounts_identity UNIQUE NULLS NOT DISTINCT(type, currency, owner_id),
  CONSTRAINT ledger_accounts_type_known CHECK (type IN ('stripe_balance', 'stripe_clearing', 'bank', 'customer_debt', 'customer_wallet', 'seller_payable', 'tax_payable', 'refunds_payable', 'unapplied_payments', 'gifts_payable', 'stripe_customer_credit', 'sales', 'commission', 'expired_credit', 'stripe_fees', 'promotions', 'dispute_losses', 'adjustments', 'opening_balance', 'fx', 'suspense')),
  CONSTRAINT ledger_accounts_owned CHECK ((type IN ('customer_debt', 'customer_wallet', 'seller_payable')) = (owner_id IS NOT NULL)),
  CONSTRAINT ledger_accounts_owner_opaque CHECK (owner_id ~ CASE type WHEN 'seller_payable' THEN '^sel_[0-9a-v]+$' ELSE '^cst_[0-9a-v]+$' END)
);

CREATE TABLE ledger_balances (
  account_id bigint PRIMARY KEY NOT NULL,
  amount_minor bigint NOT NULL,
  CONSTRAINT ledger_balances_never_overdrawn CHECK (amount_minor >= 0)
);

CREATE TABLE ledger_entries (
  transaction_id bigint NOT NULL,
  account_id bigint NOT NULL,
  amount_minor bigint NOT NULL,
  effective_at timestamptz(3) NOT NULL,
  leg smallint NOT NULL,
  currency currency_code NOT NULL,
  CONSTRAINT ledger_entries_pkey PRIMARY KEY(transaction_id, leg),
  CONSTRAINT ledger_entries_not_zero CHECK (amount_minor <> 0)
);

CREATE TABLE ledger_transactions (
  id bigint PRIMARY KEY GENERATED ALWAYS AS IDENTITY,
  effective_at timestamptz(3) NOT NULL,
  recorded_at timestamptz(3) NOT NULL,
  moved_from timestamptz(3),
  leg_count smallint NOT NULL,
  type text NOT NULL,
  reference_type text NOT NULL,
  reference_id text NOT NULL,
  idempotency_key text,
  stripe_object_id text,
  CONSTRAINT ledger_transactions_reference UNIQUE(reference_id, reference_type, type),
  CONSTRAINT ledger_transactions_type_known CHECK (type IN ('sale', 'unapplied_payment', 'refund_granted', 'refund_sent', 'refund_credited', 'refund_failed', 'chargeback', 'chargeback_reversed', 'wallet_adjustment', 'credit_expiry', 'debt_repayment', 'opening_balance', 'stripe_movement', 'classification', 'write_off', 'transfer', 'transfer_reversal', 'application_fee', 'application_fee_refund', 'invoice_credit', 'code_claimed', 'referral_reward', 'referral_taken_back')),
  CONSTRAINT ledger_transactions_reference_type_known CHECK (reference_type IN ('order', 'payment', 'refund', 'wallet', 'balance_transaction', 'stripe_account', 'write_off', 'transfer', 'earning', 'invoice', 'code')),
  CONSTRAINT ledger_transactions_has_legs CHECK (leg_count >= 2),
  CONSTRAINT ledger_transactions_reference_opaque CHECK (reference_id ~ '^[a-z]+_[A-Za-z0-9_]+$'),
  CONSTRAINT ledger_transactions_key_opaque CHECK (idempotency_key ~ '^[A-Za-z0-9_:-]+$'),
  CONSTRAINT ledger_transactions_stripe_object_opaque CHECK (stripe_object_id ~ '^[a-z]+_[A-Za-z0-9_]+$')
);

ALTER TABLE ledger_balances ADD CONSTRAINT ledger_balances_account_id_ledger_accounts_id_fk FOREIGN KEY (account_id) REFERENCES ledger_accounts(id);

CREATE INDEX ledger_accounts_by_owner ON ledger_accounts (owner_id);
CREATE INDEX ledger_entries_by_account ON ledger_entries (account_id, date_bin('10 minutes', effective_at, 'epoch'));
CREATE INDEX ledger_entries_by_time ON ledger_entries USING brin (effective_at) WITH (pages_per_range=32, autosummarize=true);
CREATE INDEX ledger_transactions_by_time ON ledger_transactions USING brin (effective_at) WITH (pages_per_range=32, autosummarize=true);
CREATE UNIQUE INDEX ledger_transactions_idempotency_key_unique ON ledger_transactions (idempotency_key) WHERE idempotency_key IS NOT NULL;
CREATE INDEX ledger_transactions_by_stripe_object ON ledger_transactions (stripe_object_id) WHERE stripe_object_id IS NOT NULL;

CREATE TRIGGER ledger_accounts_append_only BEFORE UPDATE OR DELETE OR TRUNCATE ON ledger_accounts
  EXECUTE FUNCTION refuse_change();
CREATE TRIGGER ledger_transactions_append_only BEFORE UPDATE OR DELETE OR TRUNCATE ON ledger_transactions
  EXECUTE FUNCTION refuse_change();
CREATE TRIGGER ledger_entries_append_only BEFORE UPDATE OR DELETE OR TRUNCATE ON ledger_entries
  EXECUTE FUNCTION refuse_change();

-- Once a transaction has committed, every leg number up to its leg_count is taken. So an entry that
-- is added later either repeats a primary key or is refused here. This also does the work of foreign
-- keys, which would have every sale lock the platform's account rows, although those never change.
CREATE FUNCTION ledger_entries_check_header() RETURNS trigger LANGUAGE plpgsql AS $$
DECLARE
  entry record;
BEGIN
  FOR entry IN
    SELECT transaction_id, leg, account_id, currency,
           (SELECT added.leg BETWEEN 1 AND leg_count AND added.effective_at = header.effective_at
            FROM ledger_transactions AS header WHERE id = transaction_id) AS fits_header,
           (SELECT added.currency = account.currency FROM ledger_accounts AS account WHERE id = account_id) AS fits_account
    FROM added
  LOOP
    IF entry.fits_header IS NOT TRUE THEN
      RAISE EXCEPTION 'leg % does not fit the number of legs or the effective time of a ledger transaction %',
        entry.leg, entry.transaction_id USING ERRCODE = 'check_violation', CONSTRAINT = TG_NAME;
    ELSIF entry.fits_account IS NOT TRUE THEN
      RAISE EXCEPTION 'there is no ledger account % in %', entry.account_id, entry.currency
        USING ERRCODE = 'foreign_key_violation', CONSTRAINT = 'ledger_entries_fit_account';
    END IF;
  END LOOP;
  RETURN NULL;
END $$;

CREATE TRIGGER ledger_entries_fit_header AFTER INSERT ON ledger_entries
  REFERENCING NEW TABLE AS added EXECUTE FUNCTION ledger_entries_check_header();

CREATE FUNCTION ledger_transactions_check_entries() RETURNS trigger LANGUAGE plpgsql AS $$
DECLARE
  part record;
  legs integer := 0;
BEGIN
  FOR part IN
    SELECT entry.currency, sum(entry.amount_minor) AS difference, count(*) AS legs,
           count(DISTINCT entry.account_id) AS accounts, bool_or(account.type = 'stripe_clearing') AS clears
    FROM ledger_entries AS entry JOIN ledger_accounts AS account ON account.id = entry.account_id
    WHERE entry.transaction_id = NEW.id
    GROUP BY entry.currency
  LOOP
    legs := legs + part.legs;
    IF part.difference <> 0 THEN
      RAISE EXCEPTION 'ledger transaction % is off by % in %', NEW.id, part.difference, part.currency
        USING ERRCODE = 'check_violation', CONSTRAINT = 'ledger_transactions_balanced';
    ELSIF part.accounts <> part.legs THEN
      RAISE EXCEPTION 'ledger transaction % names an account twice', NEW.id
        USING ERRCODE = 'check_violation', CONSTRAINT = 'ledger_transactions_accounts_distinct';
    ELSIF part.clears AND NEW.stripe_object_id IS NULL THEN
      RAISE EXCEPTION 'ledger transaction % moves stripe_clearing but names no Stripe object', NEW.id
        USING ERRCODE = 'check_violation', CONSTRAINT = 'ledger_transactions_clearing_named';
    END IF;
  END LOOP;
  IF legs <> NEW.leg_count THEN
    RAISE EXCEPTION 'ledger transaction % has % of its % legs', NEW.id, legs, NEW.leg_count
      USING ERRCODE = 'check_violation', CONSTRAINT = 'ledger_transactions_complete';
  END IF;
  RETURN NULL;
END $$;

CREATE CONSTRAINT TRIGGER ledger_transactions_whole AFTER INSERT ON ledger_transactions
  DEFERRABLE INITIALLY DEFERRED FOR EACH ROW EXECUTE FUNCTION ledger_transactions_check_entries();

CREATE FUNCTION ledger_entries_keep_balances() RETURNS trigger LANGUAGE plpgsql AS $$
DECLARE
  change record;
BEGIN
  FOR change IN
    SELECT account.id, sum(CASE account.type WHEN 'customer_wallet' THEN -amount_minor ELSE amount_minor END) AS amount_minor
    FROM added JOIN ledger_accounts AS account ON account.id = added.account_id
    WHERE account.type IN ('customer_wallet', 'customer_debt')
    GROUP BY account.id ORDER BY account.id
  LOOP
    INSERT INTO ledger_balances VALUES (change.id, 0) ON CONFLICT DO NOTHING;
    UPDATE ledger_balances SET amount_minor = amount_minor + change.amount_minor WHERE account_id = change.id;
  END LOOP;
  RETURN NULL;
END $$;

CREATE TRIGGER ledger_entries_move_balances AFTER INSERT ON ledger_entries
  REFERENCING NEW TABLE AS added EXECUTE FUNCTION ledger_entries_keep_balances();
CREATE TRIGGER ledger_balances_by_trigger_only BEFORE INSERT OR UPDATE OR DELETE OR TRUNCATE ON ledger_balances
  FOR EACH STATEMENT WHEN (pg_trigger_depth() = 0) EXECUTE FUNCTION refuse_change();
