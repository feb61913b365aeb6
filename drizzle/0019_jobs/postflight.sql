SELECT 'ticketed_events_cancelling'::regclass;
