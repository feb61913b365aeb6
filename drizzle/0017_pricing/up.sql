ALTER TABLE sellers ADD COLUMN fixed_fees jsonb NOT NULL DEFAULT '[]';

-- An inline line that is already stored took no stock, so it names no product and returns none.
ALTER TABLE order_lines
  ADD COLUMN inline_product_id text CONSTRAINT order_lines_inline_product_id_products_id_fk REFERENCES products (id),
  ADD COLUMN rounding_minor bigint NOT NULL DEFAULT 0,
  ADD CONSTRAINT order_lines_rounding_within_discount CHECK (rounding_minor = 0 OR rounding_minor BETWEEN 0 AND discount_minor);

-- What was chosen before there were limits is not held to them.
ALTER TABLE orders ADD COLUMN from_browser boolean NOT NULL DEFAULT false;
ALTER TABLE checkouts ADD COLUMN from_browser boolean NOT NULL DEFAULT false;
ALTER TABLE carts ADD COLUMN from_browser boolean NOT NULL DEFAULT false;
