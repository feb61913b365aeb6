DO $$ BEGIN
  IF EXISTS (SELECT FROM invoicing) OR EXISTS (SELECT FROM orders WHERE invoiced) THEN
    RAISE EXCEPTION 'invoicing would be on without anybody asking for it';
  END IF;
END $$;
