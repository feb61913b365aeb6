DO $$
BEGIN
  IF current_setting('server_version_num')::integer < 150000 THEN
    RAISE EXCEPTION 'PostgreSQL 15 or later is needed, and this is %', current_setting('server_version');
  END IF;
  IF current_setting('server_encoding') <> 'UTF8' THEN
    RAISE EXCEPTION 'the database must use UTF8, and this one uses %', current_setting('server_encoding');
  END IF;
  IF to_regclass('stripe_events') IS NOT NULL THEN
    RAISE EXCEPTION 'stripe_events exists already; Moneyspine needs a database of its own';
  END IF;
END $$;
