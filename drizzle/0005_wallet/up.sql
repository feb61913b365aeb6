CREATE TABLE top_up_limits (
  currency currency_code PRIMARY KEY NOT NULL,
  minimum_minor bigint NOT NULL,
  maximum_minor bigint NOT NULL,
  daily_minor bigint NOT NULL,
  CONSTRAINT top_up_limits_ordered CHECK (minimum_minor > 0 AND maximum_minor BETWEEN minimum_minor AND daily_minor)
);

CREATE TABLE wallet_adjustments (
  id text PRIMARY KEY NOT NULL,
  customer_id text NOT NULL,
  idempotency_key text NOT NULL,
  request_hash text NOT NULL,
  currency currency_code NOT NULL,
  amount_minor bigint NOT NULL,
  actor text NOT NULL,
  reason text NOT NULL,
  created_at timestamptz(3) NOT NULL,
  CONSTRAINT wallet_adjustments_one_per_key UNIQUE(customer_id, idempotency_key),
  CONSTRAINT wallet_adjustments_not_zero CHECK (amount_minor <> 0)
);

CREATE TABLE wallet_credits (
  id text PRIMARY KEY NOT NULL,
  customer_id text NOT NULL,
  currency currency_code NOT NULL,
  origin text NOT NULL,
  source_id text NOT NULL,
  amount_minor bigint NOT NULL,
  remaining_minor bigint NOT NULL,
  expired_minor bigint DEFAULT 0 NOT NULL,
  expires_at timestamptz(3),
  created_at timestamptz(3) NOT NULL,
  CONSTRAINT wallet_credits_origin_known CHECK (origin IN ('bought', 'granted')),
  CONSTRAINT wallet_credits_never_overdrawn CHECK (amount_minor > 0 AND remaining_minor BETWEEN 0 AND amount_minor)
);

CREATE TABLE wallet_draws (
  order_id text NOT NULL,
  credit_id text NOT NULL,
  amount_minor bigint NOT NULL,
  spent_at timestamptz(3),
  CONSTRAINT wallet_draws_pkey PRIMARY KEY(order_id, credit_id),
  CONSTRAINT wallet_draws_amount_positive CHECK (amount_minor > 0)
);

ALTER TABLE wallet_adjustments ADD CONSTRAINT wallet_adjustments_customer_id_customers_id_fk FOREIGN KEY (customer_id) REFERENCES customers(id);
ALTER TABLE wallet_credits ADD CONSTRAINT wallet_credits_customer_id_customers_id_fk FOREIGN KEY (customer_id) REFERENCES customers(id);
ALTER TABLE wallet_draws ADD CONSTRAINT wallet_draws_order_id_orders_id_fk FOREIGN KEY (order_id) REFERENCES orders(id);
ALTER TABLE wallet_draws ADD CONSTRAINT wallet_draws_credit_id_wallet_credits_id_fk FOREIGN KEY (credit_id) REFERENCES wallet_credits(id);

CREATE INDEX wallet_credits_left ON wallet_credits (customer_id, currency) WHERE remaining_minor > 0;
CREATE INDEX wallet_credits_expiring ON wallet_credits (expires_at) WHERE remaining_minor > 0 AND expires_at IS NOT NULL;
CREATE INDEX wallet_credits_by_source ON wallet_credits (source_id);
CREATE INDEX wallet_draws_held ON wallet_draws (credit_id) WHERE spent_at IS NULL;

CREATE TRIGGER wallet_adjustments_append_only BEFORE UPDATE OR DELETE OR TRUNCATE ON wallet_adjustments
  EXECUTE FUNCTION refuse_change();
CREATE TRIGGER wallet_credits_terms_fixed
  BEFORE UPDATE OF id, customer_id, currency, origin, source_id, amount_minor, expires_at OR DELETE OR TRUNCATE
  ON wallet_credits EXECUTE FUNCTION refuse_change();
CREATE TRIGGER wallet_draws_spent_for_good BEFORE UPDATE OR DELETE ON wallet_draws
  FOR EACH ROW WHEN (OLD.spent_at IS NOT NULL) EXECUTE FUNCTION refuse_change();

-- Runs from both sides, so that credit exists if and only if the ledger has it.
CREATE FUNCTION wallet_credits_check_ledger() RETURNS trigger LANGUAGE plpgsql AS $$
DECLARE
  wallet record;
  credits_minor numeric;
  ledger_minor numeric;
BEGIN
  IF TG_TABLE_NAME = 'wallet_credits' THEN
    SELECT NEW.customer_id AS owner_id, NEW.currency INTO wallet;
  ELSE
    SELECT owner_id, currency INTO wallet FROM ledger_accounts WHERE id = NEW.account_id;
  END IF;
  SELECT coalesce(sum(remaining_minor), 0) INTO credits_minor FROM wallet_credits
  WHERE customer_id = wallet.owner_id AND currency = wallet.currency AND remaining_minor > 0;
  SELECT coalesce(sum(amount_minor), 0) INTO ledger_minor FROM ledger_accounts JOIN ledger_balances ON account_id = id
  WHERE type = 'customer_wallet' AND owner_id = wallet.owner_id AND currency = wallet.currency;
  IF credits_minor <> ledger_minor THEN
    RAISE EXCEPTION 'the % wallet of % has credits of % and a ledger balance of %',
      wallet.currency, wallet.owner_id, credits_minor, ledger_minor
      USING ERRCODE = 'check_violation', CONSTRAINT = 'wallet_credits_match_ledger';
  END IF;
  RETURN NULL;
END $$;

CREATE CONSTRAINT TRIGGER wallet_credits_match_ledger AFTER INSERT OR UPDATE ON wallet_credits
  DEFERRABLE INITIALLY DEFERRED FOR EACH ROW EXECUTE FUNCTION wallet_credits_check_ledger();
CREATE CONSTRAINT TRIGGER ledger_balances_match_credits AFTER UPDATE ON ledger_balances
  DEFERRABLE INITIALLY DEFERRED FOR EACH ROW EXECUTE FUNCTION wallet_credits_check_ledger();
