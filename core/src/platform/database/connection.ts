import { drizzle } from "drizzle-orm/node-postgres";
import type pg from "pg";
import { roundTrip, type Answers, type Result, type Statement } from "./round-trip.ts";

/** Stands between the core and the driver, and sees each statement alone. `pid` is the backend that it runs on. */
export type Intercept = (text: string, pid: number, run: () => Promise<Result>) => Promise<Result>;

export type Connection = Awaited<ReturnType<typeof setUpConnection>>;

/** `BEGIN`, and what has to come before a transaction's own statements. */
export type Beginning = readonly [string, ...string[]];

type Waiting = PromiseWithResolvers<Result> & { statement: Statement };

/** Drizzle, sending its statements to `query`. */
export const drizzleOver = (query: (statement: Statement) => Promise<Result>) =>
  drizzle({
    client: { query: (config: Statement, values: unknown[]) => query({ ...config, values }) } as unknown as pg.Client,
  });

/** Makes a new client ready. Statements that are asked for without waiting in between share a round trip. */
export async function setUpConnection(
  client: pg.ClientBase,
  timeouts: readonly (readonly [name: string, milliseconds: number])[],
  intercept: Intercept | undefined,
) {
  // A pooler names a process of its own when it accepts a client. Behind one, each transaction may get another session.
  const pid = Number(Reflect.get(client, "processID"));
  const forSession = timeouts.map(([name, milliseconds]) => `set_config('${name}', '${milliseconds}', false)`);
  const { rowCount } = await client.query(`SELECT ${forSession.join()} WHERE pg_backend_pid() = ${pid}`);
  const isPooled = rowCount === 0;
  // Not by a SELECT, which would take the transaction's snapshot ahead of its first lock.
  const forTransaction = isPooled ? timeouts.map(([name, milliseconds]) => `SET LOCAL ${name} = ${milliseconds}`) : [];

  let waiting: Waiting[] = [];
  let isSending = false;
  const unanswered: Promise<unknown>[] = [];
  let failure: { error: unknown } | undefined;

  function query(statement: Statement): Promise<Result> {
    const entry = { ...Promise.withResolvers<Result>(), statement };
    if (isPooled) entry.statement = { ...statement, name: undefined };
    if (waiting.push(entry) === 1 && !isSending) sendSoon();
    return entry.promise;
  }

  /** Once the caller has come to a point where it has to wait. */
  function sendSoon(): void {
    isSending = true;
    queueMicrotask(() => process.nextTick(() => void send()));
  }

  async function send(): Promise<void> {
    const batch = waiting;
    waiting = [];
    const statements = batch.map(({ statement }) => statement);
    const { results, error }: Answers = failure
      ? { results: [], ...failure }
      : await (intercept ? oneByOne(statements, intercept) : roundTrip(client, statements)).catch(
          (thrown: unknown) => ({ results: [], error: thrown }),
        );
    for (const [index, { resolve, reject }] of batch.entries()) {
      const result = results[index];
      if (result) resolve(result);
      else reject(error);
    }
    isSending = false;
    if (waiting.length > 0) sendSoon();
  }

  async function oneByOne(statements: readonly Statement[], around: Intercept): Promise<Answers> {
    const results: Result[] = [];
    async function run(statement: Statement): Promise<Result> {
      const answers = await roundTrip(client, [statement]);
      if (!answers.results[0]) throw answers.error;
      return answers.results[0];
    }
    try {
      for (const statement of statements) results.push(await around(statement.text, pid, () => run(statement)));
      return { results };
    } catch (error) {
      return { results, error };
    }
  }

  /** For a statement whose answer nobody waits for. If it fails, so does every later one, until the rollback. */
  function pipeline<T>(sent: Promise<T>): Promise<T> {
    unanswered.push(sent);
    sent.catch((error: unknown) => (failure ??= { error }));
    return sent;
  }

  /** `discard` is called if the connection cannot be used again. */
  async function transact<T>([first, ...rest]: Beginning, work: () => T | Promise<T>, discard: () => void): Promise<T> {
    for (const text of [first, ...forTransaction, ...rest]) void pipeline(query({ text }));
    try {
      const result = await work();
      // After a swallowed error PostgreSQL answers COMMIT with ROLLBACK, and raises nothing.
      const { command } = await query({ text: "COMMIT" });
      if (command !== "COMMIT") throw new Error("The transaction had already failed when it came to commit");
      return result;
    } catch (error) {
      const first = (await Promise.allSettled(unanswered)).find((outcome) => outcome.status === "rejected");
      failure = undefined;
      await query({ text: "ROLLBACK" }).catch(discard);
      throw first ? first.reason : error;
    } finally {
      unanswered.length = 0;
    }
  }

  /** Runs a statement that commits by itself. Behind a pooler only a transaction can give it our timeouts. */
  async function queryAlone(statement: Statement, discard: () => void): Promise<Result> {
    if (!isPooled) return query(statement);
    return (await transact(["BEGIN"], () => ({ sent: pipeline(query(statement)) }), discard)).sent;
  }

  return { db: drizzleOver(query), pipeline, transact, queryAlone };
}
