CALL assert_tables(true, 'subscriptions', 'plan_grants', 'add_on_grants', 'trials', 'entitlements',
  'renewal_consents', 'auto_renewals', 'provider_settings', 'saved_cards', 'billing_sessions', 'stripe_subscriptions',
  'stripe_invoices', 'stripe_prices', 'grandfathered_products');
CALL assert_triggers('renewal_consents_append_only', 'stripe_invoices_append_only', 'plan_grants_terms_fixed');
