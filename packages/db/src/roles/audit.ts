import type pg from "pg";
import { isNeeded, type Right, type RolePurpose } from "./rights.ts";

/** Each is a phrase that follows the role's name. */
export interface RoleFaults {
  excess: string[];
  lacking: string[];
}

// What a role can reach by SET ROLE counts as its own.
const reachable = "(SELECT * FROM pg_roles WHERE pg_has_role($1::name, oid, 'MEMBER'))";

const powersQuery = `
  SELECT DISTINCT rank, power FROM ${reachable} AS role, LATERAL (VALUES
    (1, 'is a superuser', rolsuper),
    (2, 'can make roles', rolcreaterole),
    (3, 'can replicate the server', rolreplication),
    (4, 'can reach the server''s files',
      rolname IN ('pg_read_server_files', 'pg_write_server_files', 'pg_execute_server_program')),
    (5, 'owns part of the schema, so it can disable triggers',
      EXISTS (SELECT FROM pg_class WHERE relnamespace = 'public'::regnamespace AND relowner = role.oid)
      OR EXISTS (SELECT FROM pg_proc WHERE pronamespace = 'public'::regnamespace AND proowner = role.oid)),
    (6, 'can skip triggers by session_replication_role',
      has_parameter_privilege(role.oid, 'session_replication_role', 'SET')),
    (7, 'can create tables',
      has_database_privilege(role.oid, current_database(), 'CREATE') OR has_schema_privilege(role.oid, 'public', 'CREATE')),
    (8, 'can create temporary tables, which triggers would read in place of the real ones',
      has_database_privilege(role.oid, current_database(), 'TEMPORARY'))
  ) AS powers (rank, power, held)
  WHERE held ORDER BY rank`;

// An extension's objects are left out: their rights are the extension's business.
const rightsQuery = `
  WITH role AS ${reachable},
  foreign_object AS (SELECT objid FROM pg_depend WHERE deptype = 'e'),
  relation AS (
    SELECT oid, relname, relkind FROM pg_class
    WHERE relnamespace = 'public'::regnamespace AND relkind IN ('r', 'p', 'v', 'm', 'S') AND oid NOT IN (TABLE foreign_object)
  ),
  granted (privilege, object, "column", holder, held) AS (
    SELECT privilege, relname, attname, rolname, has_column_privilege(role.oid, relation.oid, attnum, privilege)
    FROM role, relation JOIN pg_attribute ON attrelid = relation.oid, unnest('{SELECT,INSERT,UPDATE}'::text[]) AS privilege
    WHERE relkind <> 'S' AND attnum > 0 AND NOT attisdropped
    UNION ALL
    SELECT privilege, relname, NULL, rolname, has_table_privilege(role.oid, relation.oid, privilege)
    FROM role, relation, unnest('{DELETE,TRUNCATE,TRIGGER}'::text[]) AS privilege WHERE relkind <> 'S'
    UNION ALL
    SELECT 'USAGE', relname, NULL, rolname, has_sequence_privilege(role.oid, relation.oid, 'USAGE')
    FROM role, relation WHERE relkind = 'S'
    UNION ALL
    SELECT 'EXECUTE', proname, NULL, rolname, has_function_privilege(role.oid, pg_proc.oid, 'EXECUTE')
    FROM role, pg_proc WHERE pronamespace = 'public'::regnamespace AND pg_proc.oid NOT IN (TABLE foreign_object)
  )
  SELECT privilege, object, "column", bool_or(held) AS reached, bool_and(held) FILTER (WHERE holder = $1) AS held
  FROM granted GROUP BY 1, 2, 3 ORDER BY 1, 2, 3`;

const maxNamedObjects = 3;

/** Compares what a role can do, by whatever grant or membership, with what its purpose needs. Any role may ask. */
export async function auditRole(client: pg.ClientBase, role: string, purpose: RolePurpose): Promise<RoleFaults> {
  const powers = await client.query<{ rank: number; power: string }>(powersQuery, [role]);
  const [greatest] = powers.rows;
  if (greatest?.rank === 1) return { excess: [greatest.power], lacking: [] };

  const { rows } = await client.query<Right & { reached: boolean; held: boolean }>(rightsQuery, [role]);
  const unneeded = rows.filter((right) => right.reached && !isNeeded(purpose, right));
  const missing = rows.filter((right) => !right.held && isNeeded(purpose, right));
  return {
    excess: [...powers.rows.map(({ power }) => power), ...describe("has", unneeded)],
    lacking: describe("lacks", missing),
  };
}

function describe(verb: string, rights: readonly Right[]): string[] {
  return [...Map.groupBy(rights, ({ privilege }) => privilege)].map(([privilege, all]) => {
    const objects = [...Map.groupBy(all, ({ object }) => object)].map(([object, [first, second]]) =>
      first?.column && !second ? `${object}.${first.column}` : object,
    );
    const more = objects.length > maxNamedObjects ? ` and ${objects.length - maxNamedObjects} more` : "";
    return `${verb} ${privilege} on ${objects.slice(0, maxNamedObjects).join(", ")}${more}`;
  });
}
