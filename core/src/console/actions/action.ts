import { Refusal } from "@moneyspine/contract";
import type { Endpoint } from "@moneyspine/contract/api";
import { money, readDecimal, toDecimal } from "@moneyspine/money";
import type { z } from "zod";
import type { Desk, Input } from "../desk.ts";
import type { Field, Form } from "../view/form.ts";
import type { Html } from "../view/parts.ts";

interface Question {
  text: string;
  name: string;
  /** Values with their labels. None is chosen beforehand. */
  answers: Record<string, string>;
}

/** An action on one subject. */
export interface Prepared {
  /** What is about to happen. If this has changed by the time that the form is sent, the person is asked again. */
  about: string;
  /** The sum that `about` names. `input` gets it back as `expected`, for the API to insist on. */
  expectedMinor?: bigint;
  fields?: Field[];
  /** For an action that changes how its subject is named, so that a repeat would not be recognized as one. */
  isDone?: boolean;
  /** The page to return to. */
  back: string;
  endpoint: Endpoint;
  input(form: Form): Input;
  /** What the person has to see and confirm first. It then stands in for `about` and `expectedMinor`. */
  preview?(form: Form): Promise<{ shown: Html; expectedMinor?: bigint }>;
  /** A choice that the filled-in form calls for, if any. Nothing is sent until it is made. */
  question?(form: Form): Question | undefined | Promise<Question | undefined>;
}

export interface Action {
  label: string;
  done: string;
  /** For an action that the API accepts, and whose answer can still say that it failed. */
  failure?: { answer: z.ZodType; message: string };
  /** Every other action asks for a reason, for the audit trail. */
  needsNoReason?: true;
  prepare(desk: Desk, id: string): Prepared | Promise<Prepared>;
}

/** An amount as people type it, in minor units. One that could mean two things is refused. */
export function typedMinor(written: string, currency: string, field = "amount"): number {
  const amount = readDecimal(written, currency);
  if (amount) return Number(amount.amountMinor);
  const example = toDecimal(money(123_450n, currency));
  throw Refusal.ofField("invalid_request", field, `is not a clear amount of ${currency}. Write it like ${example}`);
}
