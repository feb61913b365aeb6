CREATE TABLE operators (
  id text PRIMARY KEY NOT NULL,
  name text NOT NULL,
  role text NOT NULL,
  password_hash text NOT NULL,
  created_at timestamptz(3) NOT NULL,
  removed_at timestamptz(3),
  CONSTRAINT operators_name_unique UNIQUE(name),
  CONSTRAINT operators_role_known CHECK (role IN ('viewer', 'operator'))
);

CREATE TABLE console_tokens (
  secret_hash text PRIMARY KEY NOT NULL,
  operator_id text NOT NULL,
  purpose text NOT NULL,
  expires_at timestamptz(3) NOT NULL,
  CONSTRAINT console_tokens_purpose_known CHECK (purpose IN ('link', 'session'))
);

CREATE TABLE last_check (
  only_row boolean PRIMARY KEY DEFAULT true NOT NULL,
  report jsonb NOT NULL,
  CONSTRAINT last_check_one_row CHECK (only_row)
);

ALTER TABLE console_tokens ADD CONSTRAINT console_tokens_operator_id_operators_id_fk FOREIGN KEY (operator_id) REFERENCES operators(id);

-- The audit trail knows an operator by name, so a name is never changed or given to another.
CREATE TRIGGER operators_name_fixed BEFORE UPDATE OF id, name OR DELETE OR TRUNCATE ON operators
  EXECUTE FUNCTION refuse_change();
