CREATE TABLE carts (
  id text PRIMARY KEY NOT NULL,
  customer_id text NOT NULL,
  state text NOT NULL,
  selection jsonb NOT NULL,
  currency currency_code NOT NULL,
  seen_total_minor bigint NOT NULL,
  consent_text text,
  last_refusal text,
  order_id text,
  check_at timestamptz(3) NOT NULL,
  expires_at timestamptz(3) NOT NULL,
  created_at timestamptz(3) NOT NULL,
  CONSTRAINT carts_order_id_unique UNIQUE(order_id),
  CONSTRAINT carts_state_known CHECK (state IN ('open', 'purchased', 'discarded', 'expired')),
  CONSTRAINT carts_order_when_purchased CHECK ((state = 'purchased') = (order_id IS NOT NULL))
);

CREATE TABLE code_batches (
  id text PRIMARY KEY NOT NULL,
  name text NOT NULL,
  credit_expires_in_days integer,
  expires_at timestamptz(3),
  created_at timestamptz(3) NOT NULL
);

CREATE TABLE code_guesses (
  customer_id text PRIMARY KEY NOT NULL,
  misses integer NOT NULL,
  since timestamptz(3) NOT NULL
);

CREATE TABLE codes (
  id text PRIMARY KEY NOT NULL,
  secret_hash text,
  batch_id text,
  order_id text,
  plan_version_id text,
  currency currency_code,
  amount_minor bigint NOT NULL,
  state text NOT NULL,
  claimed_by text,
  claimed_at timestamptz(3),
  CONSTRAINT codes_secret_hash_unique UNIQUE(secret_hash),
  CONSTRAINT codes_order_id_unique UNIQUE(order_id),
  CONSTRAINT codes_state_known CHECK (state IN ('unclaimed', 'claimed', 'revoked')),
  CONSTRAINT codes_one_origin CHECK ((batch_id IS NULL) <> (order_id IS NULL)),
  CONSTRAINT codes_claimant_when_claimed CHECK ((state = 'claimed') = (claimed_by IS NOT NULL))
);

CREATE TABLE promotion_codes (
  code text PRIMARY KEY NOT NULL,
  promotion_id text NOT NULL,
  active boolean NOT NULL,
  max_uses integer
);

CREATE TABLE promotion_uses (
  order_id text PRIMARY KEY NOT NULL,
  promotion_id text NOT NULL,
  code text NOT NULL,
  customer_id text
);

CREATE TABLE promotions (
  id text PRIMARY KEY NOT NULL,
  external_id text NOT NULL,
  basis_points integer,
  amounts jsonb,
  skus text[],
  active boolean NOT NULL,
  starts_at timestamptz(3),
  ends_at timestamptz(3),
  max_uses integer,
  max_uses_per_customer integer,
  new_customers_only boolean NOT NULL,
  CONSTRAINT promotions_external_id_unique UNIQUE(external_id),
  CONSTRAINT promotions_one_form CHECK ((basis_points IS NULL) <> (amounts IS NULL) AND basis_points BETWEEN 1 AND 10000)
);

CREATE TABLE referral_codes (
  customer_id text PRIMARY KEY NOT NULL,
  code text NOT NULL,
  CONSTRAINT referral_codes_code_unique UNIQUE(code)
);

CREATE TABLE referral_rewards (
  currency currency_code PRIMARY KEY NOT NULL,
  inviter_minor bigint NOT NULL,
  invitee_minor bigint NOT NULL,
  expires_in_days integer,
  max_per_inviter integer
);

CREATE TABLE referrals (
  id text PRIMARY KEY NOT NULL,
  invitee_id text NOT NULL,
  inviter_id text NOT NULL,
  order_id text,
  inviter_minor bigint DEFAULT 0 NOT NULL,
  invitee_minor bigint DEFAULT 0 NOT NULL,
  expires_at timestamptz(3),
  inviter_taken_minor bigint,
  invitee_taken_minor bigint,
  created_at timestamptz(3) NOT NULL,
  CONSTRAINT referrals_invitee_id_unique UNIQUE(invitee_id),
  CONSTRAINT referrals_order_id_unique UNIQUE(order_id),
  CONSTRAINT referrals_not_oneself CHECK (invitee_id <> inviter_id)
);

ALTER TABLE carts ADD CONSTRAINT carts_customer_id_customers_id_fk FOREIGN KEY (customer_id) REFERENCES customers(id);
ALTER TABLE carts ADD CONSTRAINT carts_order_id_orders_id_fk FOREIGN KEY (order_id) REFERENCES orders(id);
ALTER TABLE code_guesses ADD CONSTRAINT code_guesses_customer_id_customers_id_fk FOREIGN KEY (customer_id) REFERENCES customers(id);
ALTER TABLE codes ADD CONSTRAINT codes_batch_id_code_batches_id_fk FOREIGN KEY (batch_id) REFERENCES code_batches(id);
ALTER TABLE codes ADD CONSTRAINT codes_order_id_orders_id_fk FOREIGN KEY (order_id) REFERENCES orders(id);
ALTER TABLE codes ADD CONSTRAINT codes_plan_version_id_product_versions_id_fk FOREIGN KEY (plan_version_id) REFERENCES product_versions(id);
ALTER TABLE codes ADD CONSTRAINT codes_claimed_by_customers_id_fk FOREIGN KEY (claimed_by) REFERENCES customers(id);
ALTER TABLE promotion_codes ADD CONSTRAINT promotion_codes_promotion_id_promotions_id_fk FOREIGN KEY (promotion_id) REFERENCES promotions(id);
ALTER TABLE promotion_uses ADD CONSTRAINT promotion_uses_order_id_orders_id_fk FOREIGN KEY (order_id) REFERENCES orders(id);
ALTER TABLE promotion_uses ADD CONSTRAINT promotion_uses_promotion_id_promotions_id_fk FOREIGN KEY (promotion_id) REFERENCES promotions(id);
ALTER TABLE promotion_uses ADD CONSTRAINT promotion_uses_code_promotion_codes_code_fk FOREIGN KEY (code) REFERENCES promotion_codes(code);
ALTER TABLE promotion_uses ADD CONSTRAINT promotion_uses_customer_id_customers_id_fk FOREIGN KEY (customer_id) REFERENCES customers(id);
ALTER TABLE referral_codes ADD CONSTRAINT referral_codes_customer_id_customers_id_fk FOREIGN KEY (customer_id) REFERENCES customers(id);
ALTER TABLE referrals ADD CONSTRAINT referrals_invitee_id_customers_id_fk FOREIGN KEY (invitee_id) REFERENCES customers(id);
ALTER TABLE referrals ADD CONSTRAINT referrals_inviter_id_customers_id_fk FOREIGN KEY (inviter_id) REFERENCES customers(id);
ALTER TABLE referrals ADD CONSTRAINT referrals_order_id_orders_id_fk FOREIGN KEY (order_id) REFERENCES orders(id);

CREATE UNIQUE INDEX carts_one_open ON carts (customer_id) WHERE state = 'open';
CREATE INDEX carts_by_customer ON carts (customer_id, id);
CREATE INDEX carts_due ON carts (check_at) WHERE state = 'open';
CREATE INDEX codes_by_batch ON codes (batch_id);
CREATE INDEX promotion_codes_by_promotion ON promotion_codes (promotion_id);
CREATE INDEX promotion_uses_by_promotion ON promotion_uses (promotion_id, code);
CREATE INDEX promotion_uses_by_customer ON promotion_uses (customer_id);
CREATE INDEX referrals_by_inviter ON referrals (inviter_id);

CREATE TRIGGER carts_closed_for_good BEFORE UPDATE OF state, order_id ON carts
  FOR EACH ROW WHEN (OLD.state <> 'open') EXECUTE FUNCTION refuse_change();
CREATE TRIGGER codes_claimed_for_good BEFORE UPDATE OR DELETE ON codes
  FOR EACH ROW WHEN (OLD.state = 'claimed') EXECUTE FUNCTION refuse_change();
CREATE TRIGGER referrals_first_stands BEFORE UPDATE OF invitee_id, inviter_id OR DELETE OR TRUNCATE ON referrals
  EXECUTE FUNCTION refuse_change();
