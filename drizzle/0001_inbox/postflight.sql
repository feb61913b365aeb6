-- With a default or NOT NULL, every event would count as processed the moment it was stored.
DO $$
BEGIN
  PERFORM FROM pg_attribute
  WHERE attrelid = 'stripe_events'::regclass AND attname = 'processed_at' AND NOT attnotnull AND NOT atthasdef;
  IF NOT FOUND THEN
    RAISE EXCEPTION 'stripe_events.processed_at must be nullable and have no default';
  END IF;
END $$;

CALL assert_triggers('stripe_events_facts_fixed', 'stripe_events_kept');
