DO $$ BEGIN
  IF EXISTS (SELECT FROM order_lines WHERE rounding_minor <> 0 OR inline_product_id IS NOT NULL) THEN
    RAISE EXCEPTION 'a stored line would change its terms';
  END IF;
  IF EXISTS (SELECT FROM sellers WHERE fixed_fees <> '[]') THEN
    RAISE EXCEPTION 'a seller would pay a fee that nobody has set';
  END IF;
END $$;
