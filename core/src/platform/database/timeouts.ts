const timeoutsMilliseconds = {
  statement_timeout: 60_000,
  // A core that froze or vanished must not keep its locks.
  idle_in_transaction_session_timeout: 60_000,
};

/**
 * The driver's settings for a connection with our timeouts. They travel in `options`, because Neon drops a timeout
 * that is a startup parameter of its own. Only a parameter of the URL with the timeout's name changes one.
 */
export function withTimeouts(databaseUrl: string): { connectionString: string; options: string } {
  // Not by `URL`, which refuses a socket's address such as `postgres://me@/db?host=/run/postgresql`.
  const [address, ...query] = databaseUrl.split("?");
  const parameters = query.join("?").split("&");
  const given = Object.fromEntries(new URLSearchParams(parameters.join("&")));
  const timeouts = Object.entries(timeoutsMilliseconds).map(
    ([name, usual]) => `-c ${name}=${given[name] ? Number.parseInt(given[name], 10) : usual}`,
  );
  return {
    // The driver takes one source of options: the URL, else these, else PGOPTIONS. So they are merged here.
    connectionString: `${address}?${parameters.filter((parameter) => !parameter.startsWith("options=")).join("&")}`,
    options: [given.options || process.env.PGOPTIONS || [], timeouts].flat().join(" "),
  };
}
