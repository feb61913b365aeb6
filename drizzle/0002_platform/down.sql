CALL assert_empty('audit_records', 'customers', 'sellers', 'notices', 'webhook_events');

DROP TABLE maintenance, webhook_attempts, webhook_deliveries, webhook_events, webhook_endpoints, sellers, customers, audit_records,
  notices, job_runs, leases, idempotency_keys, api_keys, installation;
DROP FUNCTION erased_event_body;
