import { Refusal } from "@moneyspine/contract";
import type { Endpoint } from "@moneyspine/contract/api";
import { money, readDecimal, toDecimal } from "@moneyspine/money";
import type { Desk, Input } from "../desk.ts";
import type { Html } from "../view/parts.ts";

/** What a person filled in, without the fields that they left blank. */
export type Form = Partial<Record<string, string>>;

export interface Field {
  name: string;
  label: string;
  hint?: string;
  value?: string;
  placeholder?: string;
  /** Values with their labels, the first of which is the default. */
  choices?: Record<string, string>;
  optional?: boolean;
  inputMode?: "decimal" | "numeric";
}

interface Question {
  text: string;
  name: string;
  /** Values with their labels. None is chosen beforehand. */
  answers: Record<string, string>;
}

/** An action on one subject. */
export interface Prepared {
  /** What is about to happen. */
  about: string;
  fields?: Field[];
  /** For an action that changes how its subject is named, so that a repeat would not be recognized as one. */
  isDone?: boolean;
  /** The page to return to. */
  back: string;
  endpoint: Endpoint;
  input(form: Form): Input;
  /** What the person has to see and confirm first. */
  preview?(form: Form): Promise<Html>;
  /** A choice that the filled-in form calls for, if any. Nothing is sent until it is made. */
  question?(form: Form): Question | undefined | Promise<Question | undefined>;
}

export interface Action {
  label: string;
  done: string;
  /** Every other action asks for a reason, for the audit trail. */
  needsNoReason?: true;
  prepare(desk: Desk, id: string): Prepared | Promise<Prepared>;
}

/** An amount as people type it, in minor units. One that could mean two things is refused. */
export function typedMinor(written: string, currency: string): number {
  const amount = readDecimal(written, currency);
  if (!amount)
    throw new Refusal(
      "invalid_request",
      `“${written}” is not a clear amount of ${currency}. Write it as ${toDecimal(money(123_450n, currency))} is.`,
    );
  return Number(amount.amountMinor);
}
