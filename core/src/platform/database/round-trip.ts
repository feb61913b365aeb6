import pg from "pg";
import { prepareValue } from "pg/lib/utils.js";

export interface Statement extends Pick<pg.QueryConfig, "text" | "name" | "types"> {
  values?: readonly unknown[] | undefined;
  rowMode?: "array";
}

export type Result = Pick<pg.QueryResult, "command" | "rowCount"> & { rows: unknown[] };

/** The results of the statements that ran. With `error`, the one after them failed and the rest were skipped. */
export interface Answers {
  results: Result[];
  error?: unknown;
}

type Column = { name: string; parse: (text: string) => unknown };

/** For each connection, the named statements that PostgreSQL has parsed, with the columns that they return. */
const parsedOn = new WeakMap<pg.ClientBase, Map<string, Column[]>>();

/**
 * Sends statements in one write and gets their results in one read. PostgreSQL skips all that follow a failure.
 *
 * The driver's own `pipeline` option ends each statement with a Sync message. That costs the server a write for each,
 * and would let a statement commit by itself if the `BEGIN` before it had failed.
 */
export function roundTrip(client: pg.ClientBase, statements: readonly Statement[]): Promise<Answers> {
  const parsed = parsedOn.get(client) ?? new Map<string, Column[]>();
  parsedOn.set(client, parsed);
  const results: Result[] = [];
  const current = () => statements[results.length];
  let rows: unknown[] = [];
  let described: Column[] | undefined;
  const columns = () => described ?? parsed.get(current()?.name ?? "") ?? [];

  return new Promise((resolve) => {
    // Before anything is written, since a value that cannot be sent throws.
    const values = statements.map((statement) => statement.values?.map((value) => prepareValue(value)));
    client.query({
      submit(connection: pg.Connection) {
        connection.stream.cork();
        for (const [index, { name = "", text }] of statements.entries()) {
          const isNew = !parsed.has(name);
          // It may have been parsed, and then have failed.
          if (isNew && name) connection.close({ type: "S", name }, true);
          if (isNew) connection.parse({ name, text, types: [] }, true);
          connection.bind({ statement: name, values: values[index] }, true);
          if (isNew) connection.describe({ type: "P" }, true);
          connection.execute({}, true);
        }
        connection.sync();
        connection.stream.uncork();
      },
      handleRowDescription({ fields }: { fields: pg.FieldDef[] }) {
        const { getTypeParser } = current()?.types ?? pg.types;
        described = fields.map(({ name, dataTypeID }) => ({
          name,
          parse: getTypeParser(dataTypeID, "text") as Column["parse"],
        }));
      },
      handleDataRow({ fields }: { fields: (string | null)[] }) {
        const cells = columns().map(({ parse }, index) => (fields[index] === null ? null : parse(fields[index] ?? "")));
        rows.push(
          current()?.rowMode ? cells : Object.fromEntries(columns().map(({ name }, index) => [name, cells[index]])),
        );
      },
      handleCommandComplete({ text }: { text: string }) {
        const name = current()?.name;
        if (name) parsed.set(name, columns());
        const [, command = "", count] = /^(\w+).*?(\d+)?$/.exec(text) ?? [];
        results.push({ command, rowCount: count === undefined ? null : Number(count), rows });
        [rows, described] = [[], undefined];
      },
      // A statement that commits by itself can still fail after its result.
      handleError: (error: unknown) => resolve({ results: results.slice(0, statements.length - 1), error }),
      handleReadyForQuery: () => resolve({ results }),
    });
  });
}
