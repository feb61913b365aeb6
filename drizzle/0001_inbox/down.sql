CALL assert_empty('stripe_events');

DROP TABLE stripe_events;
DROP FUNCTION stripe_events_keep_facts, refuse_change;
DROP PROCEDURE assert_tables, assert_triggers, assert_empty;
DROP DOMAIN currency_code;
