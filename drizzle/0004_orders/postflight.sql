CALL assert_triggers(
  'orders_state_gate', 'orders_terms_fixed', 'orders_lines_add_up', 'order_lines_append_only',
  'product_versions_append_only', 'payment_events_append_only', 'payments_facts_fixed', 'consents_append_only',
  'fulfilments_append_only'
);
