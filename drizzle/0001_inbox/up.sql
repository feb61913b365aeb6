CREATE DOMAIN currency_code AS text COLLATE "C" CHECK (VALUE ~ '^[A-Z]{3}$');

-- Attached to each table whose rows are history.
CREATE FUNCTION refuse_change() RETURNS trigger LANGUAGE plpgsql AS $$
BEGIN
  RAISE EXCEPTION '% refuses %: its rows are history', TG_TABLE_NAME, TG_OP
    USING ERRCODE = 'restrict_violation', CONSTRAINT = TG_NAME;
END $$;

-- For preflights and postflights.
CREATE PROCEDURE assert_tables(present boolean, VARIADIC tables text[]) LANGUAGE plpgsql AS $$
DECLARE
  wrong text := (SELECT string_agg(name, ', ') FROM unnest(tables) AS name WHERE (to_regclass(name) IS NOT NULL) <> present);
BEGIN
  IF wrong IS NOT NULL THEN
    RAISE EXCEPTION 'expected these tables %: %', CASE WHEN present THEN 'to exist' ELSE 'not to exist yet' END, wrong;
  END IF;
END $$;

CREATE PROCEDURE assert_triggers(VARIADIC triggers text[]) LANGUAGE plpgsql AS $$
DECLARE
  wrong text := (
    SELECT string_agg(name, ', ') FROM unnest(triggers) AS name
    WHERE NOT EXISTS (SELECT FROM pg_trigger WHERE tgname = name AND tgenabled <> 'D')
  );
BEGIN
  IF wrong IS NOT NULL THEN
    RAISE EXCEPTION 'expected these triggers to be enabled: %', wrong;
  END IF;
END $$;

-- For down files. The lock keeps a row from arriving between the look and the drop.
CREATE PROCEDURE assert_empty(VARIADIC tables regclass[]) LANGUAGE plpgsql AS $$
DECLARE
  name regclass;
  has_rows boolean;
BEGIN
  FOREACH name IN ARRAY tables LOOP
    EXECUTE format('LOCK TABLE %s IN ACCESS EXCLUSIVE MODE', name);
    EXECUTE format('SELECT EXISTS (SELECT FROM %s)', name) INTO has_rows;
    IF has_rows THEN
      RAISE EXCEPTION 'refusing to destroy the rows of %', name;
    END IF;
  END LOOP;
END $$;

CREATE TABLE stripe_events (
  stripe_event_id text PRIMARY KEY NOT NULL,
  type text NOT NULL,
  livemode boolean NOT NULL,
  account text,
  object_type text,
  object_id text,
  body bytea,
  content_type text,
  user_agent text,
  source text NOT NULL,
  received_at timestamptz(3) NOT NULL,
  deliveries integer DEFAULT 1 NOT NULL,
  processed_at timestamptz(3),
  outcome text,
  attempts integer DEFAULT 0 NOT NULL,
  next_attempt_at timestamptz(3),
  last_error text,
  dead_lettered_at timestamptz(3),
  claim_token text,
  claim_expires_at timestamptz(3),
  lapsed_claims integer DEFAULT 0 NOT NULL,
  stall_noticed_at timestamptz(3),
  CONSTRAINT stripe_events_source_known CHECK (source IN ('webhook', 'backfill')),
  CONSTRAINT stripe_events_outcome_known CHECK (outcome IN ('applied', 'foreign', 'other_mode', 'ignored', 'forwarded')),
  CONSTRAINT stripe_events_outcome_when_processed CHECK ((processed_at IS NULL) = (outcome IS NULL)),
  CONSTRAINT stripe_events_one_ending CHECK (processed_at IS NULL OR dead_lettered_at IS NULL),
  CONSTRAINT stripe_events_claim_whole CHECK ((claim_token IS NULL) = (claim_expires_at IS NULL))
);

CREATE INDEX stripe_events_by_time ON stripe_events (received_at, stripe_event_id);
CREATE INDEX stripe_events_by_object ON stripe_events (object_id);
CREATE INDEX stripe_events_unprocessed ON stripe_events (received_at) WHERE processed_at IS NULL;
CREATE INDEX stripe_events_with_body ON stripe_events (received_at) WHERE body IS NOT NULL;

CREATE FUNCTION stripe_events_keep_facts() RETURNS trigger LANGUAGE plpgsql AS $$
BEGIN
  IF (NEW.stripe_event_id, NEW.type, NEW.livemode, NEW.account, NEW.object_type, NEW.object_id, NEW.received_at)
       IS DISTINCT FROM
     (OLD.stripe_event_id, OLD.type, OLD.livemode, OLD.account, OLD.object_type, OLD.object_id, OLD.received_at)
     OR (NEW.body IS NOT NULL AND NEW.body IS DISTINCT FROM OLD.body)
  THEN
    RAISE EXCEPTION 'what Stripe sent as % never changes, except that its body may be purged', OLD.stripe_event_id
      USING ERRCODE = 'restrict_violation', CONSTRAINT = TG_NAME;
  END IF;
  RETURN NEW;
END $$;

CREATE TRIGGER stripe_events_facts_fixed
  BEFORE UPDATE OF stripe_event_id, type, livemode, account, object_type, object_id, received_at, body ON stripe_events
  FOR EACH ROW EXECUTE FUNCTION stripe_events_keep_facts();
-- A trigger and not a check, because an event whose body is gone can still be replayed.
CREATE TRIGGER stripe_events_body_kept_until_processed BEFORE UPDATE OF body ON stripe_events
  FOR EACH ROW WHEN (OLD.body IS NOT NULL AND NEW.body IS NULL AND NEW.processed_at IS NULL)
  EXECUTE FUNCTION refuse_change();
CREATE TRIGGER stripe_events_kept BEFORE DELETE OR TRUNCATE ON stripe_events EXECUTE FUNCTION refuse_change();
