import type { ErrorCode, FieldError } from "@moneyspine/contract";

export interface ProblemDocument {
  status: number;
  code: ErrorCode;
  detail: string;
  errors: FieldError[];
}

/**
 * Moneyspine refused the call, or failed at it. Tell problems apart by `code`.
 *
 * @example
 * if (error instanceof ApiProblem && error.code === "out_of_stock") showSoldOut(error.fields);
 */
export class ApiProblem extends Error {
  override name = "ApiProblem";
  readonly status: number;
  readonly code: ErrorCode;
  readonly detail: string;
  readonly errors: FieldError[];
  readonly fields: string[];
  /** For finding the call in the logs. */
  readonly requestId: string | undefined;
  /** After a 429 or a 5xx, send the call again under this key. */
  readonly idempotencyKey: string | undefined;

  constructor(problem: ProblemDocument, call: { requestId?: string; idempotencyKey?: string } = {}) {
    super(`${problem.code}: ${problem.detail}`);
    this.status = problem.status;
    this.code = problem.code;
    this.detail = problem.detail;
    this.errors = problem.errors;
    this.fields = problem.errors.map(({ field }) => field);
    this.requestId = call.requestId;
    this.idempotencyKey = call.idempotencyKey;
  }
}

/**
 * Nothing came back, or something that is not Moneyspine's answer. The call may or may not have taken effect.
 *
 * @example
 * if (error instanceof NoAnswer) await client.refundOrder({ params, body, idempotencyKey: error.idempotencyKey });
 */
export class NoAnswer extends Error {
  override name = "NoAnswer";
  readonly idempotencyKey: string | undefined;

  constructor(message: string, idempotencyKey: string | undefined, cause?: unknown) {
    super(message, { cause });
    this.idempotencyKey = idempotencyKey;
  }
}

/**
 * The call succeeded, but its answer holds an amount that a JavaScript number would round.
 *
 * @example
 * if (error instanceof InexactAmount) await writeFile("trial-balance.json", error.json);
 */
export class InexactAmount extends RangeError {
  override name = "InexactAmount";
  /** The whole answer as it was sent, with every digit. */
  readonly json: string;

  constructor(field: string, json: string) {
    super(`${field} is beyond 2^53 and would be rounded`);
    this.json = json;
  }
}
