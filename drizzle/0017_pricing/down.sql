DO $$ BEGIN
  IF EXISTS (SELECT FROM order_lines WHERE rounding_minor <> 0 OR inline_product_id IS NOT NULL) THEN
    RAISE EXCEPTION 'order_lines holds rounding or stock that would be forgotten';
  END IF;
END $$;

ALTER TABLE carts DROP COLUMN from_browser;
ALTER TABLE checkouts DROP COLUMN from_browser;
ALTER TABLE orders DROP COLUMN from_browser;
ALTER TABLE order_lines DROP COLUMN inline_product_id, DROP COLUMN rounding_minor;
ALTER TABLE sellers DROP COLUMN fixed_fees;
