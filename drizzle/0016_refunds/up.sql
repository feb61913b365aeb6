ALTER TABLE payments
  ADD COLUMN corrected_minor bigint DEFAULT 0 NOT NULL,
  ADD COLUMN waived_minor bigint DEFAULT 0 NOT NULL,
  ADD COLUMN awaits_rest boolean DEFAULT false NOT NULL,
  ADD CONSTRAINT payments_corrected_not_negative CHECK (amount_minor + corrected_minor >= 0 AND waived_minor >= 0);

CREATE TABLE payment_corrections (
  id text PRIMARY KEY NOT NULL,
  payment_id text NOT NULL,
  currency currency_code NOT NULL,
  amount_minor bigint NOT NULL,
  waived_minor bigint NOT NULL,
  recorded_at timestamptz(3) NOT NULL,
  CONSTRAINT payment_corrections_payment_id_payments_id_fk FOREIGN KEY (payment_id) REFERENCES payments(id)
);
CREATE INDEX payment_corrections_by_payment ON payment_corrections (payment_id);
CREATE TRIGGER payment_corrections_append_only BEFORE UPDATE OR DELETE OR TRUNCATE ON payment_corrections
  EXECUTE FUNCTION refuse_change();

CREATE TABLE seized_credits (
  payment_id text NOT NULL,
  credit_id text NOT NULL,
  amount_minor bigint NOT NULL,
  CONSTRAINT seized_credits_pkey PRIMARY KEY(payment_id, credit_id),
  CONSTRAINT seized_credits_not_negative CHECK (amount_minor >= 0),
  CONSTRAINT seized_credits_payment_id_payments_id_fk FOREIGN KEY (payment_id) REFERENCES payments(id),
  CONSTRAINT seized_credits_credit_id_wallet_credits_id_fk FOREIGN KEY (credit_id) REFERENCES wallet_credits(id)
);

ALTER TABLE line_reversals ADD COLUMN restocked_quantity integer;

ALTER TABLE refunds
  ADD COLUMN provider text DEFAULT 'stripe' NOT NULL,
  ADD COLUMN forfeited_minor bigint DEFAULT 0 NOT NULL;
-- Every refund so far went back the way its payment came.
UPDATE refunds SET provider = 'manual' FROM payments WHERE payments.id = payment_id AND payments.provider = 'manual';
ALTER TABLE refunds
  ALTER COLUMN provider DROP DEFAULT,
  DROP CONSTRAINT refunds_parts_add_up,
  DROP CONSTRAINT refunds_parts_not_negative,
  DROP CONSTRAINT refunds_external_needs_payment,
  ADD CONSTRAINT refunds_provider_known CHECK (provider IN ('stripe', 'manual')),
  ADD CONSTRAINT refunds_parts_add_up CHECK (granted_minor + carried_minor + excess_minor = external_minor + wallet_minor + forfeited_minor),
  ADD CONSTRAINT refunds_parts_not_negative CHECK (LEAST(granted_minor, carried_minor, excess_minor, external_minor, wallet_minor, forfeited_minor, restored_minor, granted_minor - restored_minor) >= 0),
  ADD CONSTRAINT refunds_external_needs_payment CHECK (payment_id IS NOT NULL OR external_minor = 0 OR provider = 'manual');
CREATE TRIGGER refunds_route_fixed BEFORE UPDATE OF provider, forfeited_minor ON refunds EXECUTE FUNCTION refuse_change();
