CALL assert_triggers(
  'installation_fixed', 'audit_records_append_only', 'webhook_events_append_only', 'webhook_attempts_append_only',
  'webhook_events_only_erased'
);
