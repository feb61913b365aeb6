import { ApiProblem, NoAnswer } from "./errors.ts";
import { nameOf, readAnswer, withCredential, writeRequest, type Message, type Route } from "./wire.ts";

export interface Patience {
  /** How many times a call is sent again. Defaults to 3. */
  retries?: number;
  /** For each attempt. Defaults to 30. */
  timeoutSeconds?: number;
  /** The longest pause between attempts. A call that is told to wait longer fails at once. Defaults to 10. */
  maxWaitSeconds?: number;
}

export interface Connection extends Patience {
  url: string;
  credential: () => string | Promise<string>;
}

export type Call = Message & { signal?: AbortSignal };

// 502 and 504 are a proxy's way of reporting a network error.
const passingStatuses = new Set([429, 502, 503, 504]);

// Not `randomUUID`, which a page served over plain HTTP lacks.
const newKey = () =>
  Array.from(crypto.getRandomValues(new Uint8Array(16)), (byte) => byte.toString(16).padStart(2, "0")).join("");

/** Sends a call until it is answered or patience runs out. Every attempt of a POST has the same key. */
export async function callPatiently(connection: Connection, route: Route, call: Call): Promise<unknown> {
  const { url, retries = 3, timeoutSeconds = 30, maxWaitSeconds = 10 } = connection;
  const { signal } = call;
  const idempotencyKey = call.idempotencyKey ?? (route.method === "post" ? newKey() : undefined);
  const written = writeRequest(url, route, { ...call, idempotencyKey });

  for (let attempt = 0; ; attempt++) {
    const request = withCredential(written, await connection.credential());
    const outcome = await exchange(request, timeoutSeconds, signal);
    try {
      if (outcome.response) return readAnswer(route, outcome.response, outcome.body, idempotencyKey);
      signal?.throwIfAborted();
      const message = `${nameOf(route)} got no answer from ${url}: ${rootCause(outcome.failure)}`;
      throw new NoAnswer(message, idempotencyKey, outcome.failure);
    } catch (error) {
      const waitSeconds = askedSeconds(outcome.response) ?? Math.min(backoffSeconds(attempt), maxWaitSeconds);
      if (attempt >= retries || waitSeconds > maxWaitSeconds || !mayPass(error, outcome.response)) throw error;
      await pause(waitSeconds, signal);
    }
  }
}

function mayPass(error: unknown, response: Response | undefined): boolean {
  // Only a person ends maintenance, so the buyer is better told at once.
  if (error instanceof ApiProblem && error.code === "maintenance") return false;
  return response ? passingStatuses.has(response.status) : error instanceof NoAnswer;
}

type Outcome = { response: Response; body: ArrayBuffer } | { response?: undefined; failure: unknown };

/** The body is read here, because a connection can also break or stall halfway through it. */
async function exchange(request: Request, timeoutSeconds: number, signal: AbortSignal | undefined): Promise<Outcome> {
  signal?.throwIfAborted();
  const attempt = new AbortController();
  const stopWatching = onceDueOrAborted(timeoutSeconds, signal, () =>
    attempt.abort(new Error(`timed out after ${timeoutSeconds} seconds`)),
  );
  try {
    const response = await fetch(request, { signal: attempt.signal });
    return { response, body: await response.arrayBuffer() };
  } catch (failure) {
    return { failure };
  } finally {
    stopWatching();
  }
}

/** Node's `fetch` says "fetch failed", and keeps what happened in the cause. */
function rootCause(failure: unknown): string {
  const { message, cause } = Object(failure) as { message?: string; cause?: { message?: string; code?: string } };
  return cause?.message || cause?.code || message || String(failure);
}

/** `Retry-After` is a number of seconds or a date. */
function askedSeconds(response: Response | undefined): number | undefined {
  const written = response?.headers.get("retry-after") ?? "";
  const seconds = /^\d+$/.test(written) ? Number(written) : (Date.parse(written) - Date.now()) / 1000;
  return Number.isNaN(seconds) ? undefined : Math.max(seconds, 0);
}

const backoffSeconds = (attempt: number) => 0.25 * 2 ** attempt * (1 + Math.random());

async function pause(seconds: number, signal: AbortSignal | undefined): Promise<void> {
  signal?.throwIfAborted();
  await new Promise<void>((resolve) => onceDueOrAborted(seconds, signal, resolve));
  signal?.throwIfAborted();
}

/** Acts when the time is up or the caller gives up. Returns the function that calls this off. */
function onceDueOrAborted(seconds: number, signal: AbortSignal | undefined, act: () => void): () => void {
  const callOff = () => {
    clearTimeout(timer);
    signal?.removeEventListener("abort", fire);
  };
  const fire = () => {
    callOff();
    act();
  };
  const timer = setTimeout(fire, seconds * 1000);
  signal?.addEventListener("abort", fire);
  return callOff;
}
