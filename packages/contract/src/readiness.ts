/** What the Worker's `/readyz` answers, and `moneyspine doctor` reads. Each part is `ok` or the code of its fault. */
export interface WorkerReadiness {
  core: string;
  database: string;
  /** The `connectionMark` of the Worker's own connection. */
  connection_mark: string | null;
}

/**
 * SQL for a digest of a running server, a database and a role, given as an expression.
 * It tells a stranger nothing, and tells whoever is in the same database which role the Worker has there.
 */
export const connectionMark = (role: string) =>
  `encode(sha256(convert_to(
    concat_ws('/', extract(epoch FROM pg_postmaster_start_time()), current_database(), ${role}), 'UTF8')), 'hex')`;
