DO $$ BEGIN
  IF EXISTS (SELECT FROM console_tokens WHERE has_second_factor) THEN
    RAISE EXCEPTION 'a session would count as having given a code';
  END IF;
END $$;
