-- invoice_credits is worked out again by the way up.
CALL assert_empty('credit_withdrawals');

DROP TABLE stripe_customer_requests, invoice_credits, credit_withdrawals;

-- Audit records are never deleted, so this fails if one has a newer action.
