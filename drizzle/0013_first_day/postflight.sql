DO $$ BEGIN
  IF EXISTS (SELECT FROM transfers WHERE state = 'requested' AND attempted_at IS NULL) THEN
    RAISE EXCEPTION 'an unanswered transfer would be sent again without being looked for';
  END IF;
END $$;
