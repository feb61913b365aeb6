CALL assert_empty('payment_corrections');

DO $$ BEGIN
  IF EXISTS (
    SELECT FROM refunds LEFT JOIN payments ON payments.id = payment_id
    WHERE forfeited_minor > 0 OR (external_minor > 0 AND refunds.provider IS DISTINCT FROM payments.provider)
  ) OR EXISTS (SELECT FROM payments WHERE awaits_rest) THEN
    RAISE EXCEPTION 'refusing to destroy how refunds were paid, or which bank transfers are awaited';
  END IF;
END $$;

DROP TABLE payment_corrections, seized_credits;
DROP TRIGGER refunds_route_fixed ON refunds;
ALTER TABLE payments DROP COLUMN corrected_minor, DROP COLUMN waived_minor, DROP COLUMN awaits_rest;
ALTER TABLE line_reversals DROP COLUMN restocked_quantity;
ALTER TABLE refunds DROP COLUMN provider, DROP COLUMN forfeited_minor;
ALTER TABLE refunds
  ADD CONSTRAINT refunds_parts_add_up CHECK (granted_minor + carried_minor + excess_minor = external_minor + wallet_minor),
  ADD CONSTRAINT refunds_parts_not_negative CHECK (LEAST(granted_minor, carried_minor, excess_minor, external_minor, restored_minor, wallet_minor - restored_minor) >= 0),
  ADD CONSTRAINT refunds_external_needs_payment CHECK (payment_id IS NOT NULL OR external_minor = 0);
