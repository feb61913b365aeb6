const usualMilliseconds = {
  statement_timeout: 60_000,
  // A core that froze or vanished must not keep its locks.
  idle_in_transaction_session_timeout: 60_000,
};

/**
 * Splits a database URL into the address for the driver and our timeouts in milliseconds. They cannot be
 * startup parameters, which Neon drops and PgBouncer refuses. Only a parameter of the URL with its name changes one.
 */
export function splitTimeouts(databaseUrl: string) {
  // Not by `URL`, which refuses a socket's address such as `postgres://me@/db?host=/run/postgresql`.
  const [address, ...query] = databaseUrl.split("?");
  const parameters = query.join("?").split("&");
  const given = new URLSearchParams(parameters.join("&"));
  const others = parameters.filter((parameter) => !Object.hasOwn(usualMilliseconds, parameter.split("=")[0] ?? ""));
  return {
    connectionString: `${address}?${others.join("&")}`,
    timeouts: Object.entries(usualMilliseconds).map(
      ([name, usual]) => [name, Number.parseInt(given.get(name) || String(usual), 10)] as const,
    ),
  };
}
