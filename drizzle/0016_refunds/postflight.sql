CALL assert_triggers('payment_corrections_append_only', 'refunds_route_fixed');

DO $$ BEGIN
  IF EXISTS (SELECT FROM refunds JOIN payments ON payments.id = payment_id WHERE refunds.provider <> payments.provider) THEN
    RAISE EXCEPTION 'a refund would be paid by another provider than the one that it was granted for';
  END IF;
END $$;
