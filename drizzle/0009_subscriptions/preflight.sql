CALL assert_tables(true, 'customers', 'orders', 'product_versions');
CALL assert_tables(false, 'subscriptions', 'plan_grants', 'add_on_grants', 'trials', 'entitlements',
  'renewal_consents', 'auto_renewals', 'provider_settings', 'saved_cards', 'billing_sessions', 'stripe_subscriptions',
  'stripe_invoices', 'stripe_prices', 'grandfathered_products');
