import { Refusal } from "@moneyspine/contract";
import pg from "pg";

/** Something outside was briefly unable to serve. The work itself is fine, and trying later is the cure. */
export class Outage extends Error {
  override name = "Outage";
}

/** The provider did not say yes or no. */
export class ProviderOutage extends Outage {
  override name = "ProviderOutage";
  readonly status: number | undefined;
  /** False only when the provider turned the call away before running it, as with a rate limit. */
  readonly mayHaveRun: boolean;

  constructor(message: string, status?: number, mayHaveRun = true) {
    super(message);
    this.status = status;
    this.mayHaveRun = mayHaveRun;
  }
}

/** The provider said no, and did nothing. */
export class ProviderRefusal extends Error {
  override name = "ProviderRefusal";
  readonly status: number;
  readonly code: string | undefined;

  constructor(message: string, status: number, code?: string) {
    super(message);
    this.code = code;
    this.status = status;
  }
}

/** For `.catch`, where the provider's refusal is the caller's to hear and leaves nothing to record. */
export function passRefusalOn(error: unknown): never {
  throw error instanceof ProviderRefusal ? new Refusal("provider_refused", error.message) : error;
}

const maxCauseDepth = 8;

/** Drizzle wraps the driver's error, so the code that matters is never on the outermost one. */
export function causeChain(error: unknown): Error[] {
  const chain: Error[] = [];
  for (let link = error; link instanceof Error && chain.length < maxCauseDepth; link = link.cause) chain.push(link);
  return chain;
}

export function databaseError(error: unknown): pg.DatabaseError | undefined {
  return causeChain(error).find((link) => link instanceof pg.DatabaseError);
}

// Connection faults, a lost race, exhausted resources, a lock or statement timeout, shutdown, a standby.
const passingSqlStates = /^(08|40|53|55P03|57|25P03|25006)/;

/** Whether a failure says nothing about the work that met it. */
export function isOutage(error: unknown): boolean {
  return (
    passingSqlStates.test(databaseError(error)?.code ?? "") ||
    causeChain(error).some((link) => link instanceof Outage || (link instanceof Refusal && link.status === 503))
  );
}

const sensitive = [
  /\b[a-z][a-z+]*:\/\/\S+/g, // links, and connection strings with their passwords
  /[^\s@]+@[^\s@]+/g,
  /\b(sk|rk|whsec|msk)_\S+/g,
  /\beyJ[\w.-]+/g, // JWTs
];

/**
 * One line about a failure that is safe to log or store. It is taken from the innermost cause, because Drizzle's own
 * message lists the query's parameters.
 */
export function describeError(error: unknown): string {
  const root = causeChain(error).at(-1);
  const code: unknown = root && Reflect.get(root, "code");
  const line = root ? `${root.name}${typeof code === "string" ? ` ${code}` : ""}: ${root.message}` : "Unknown failure";
  return redact(line);
}

export function redact(text: string): string {
  const printable = text
    .slice(0, 1000)
    .toWellFormed()
    .replaceAll(/\p{Cc}+/gu, " ");
  return sensitive.reduce((cleaned, pattern) => cleaned.replaceAll(pattern, "[redacted]"), printable);
}
