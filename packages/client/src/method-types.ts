/** The clients' methods, as types read from the contract. A schema's input is the JSON on the wire. */
import type * as api from "@moneyspine/contract/api";
import type { z } from "zod";
import type { ContinuesToPayment } from "./payment.ts";

type Api = typeof api;

/** One part of a call, which may be left out if all of its fields may. */
type Part<Name extends string, Value> = {} extends Value ? { [N in Name]?: Value } : { [N in Name]: Value };

/** A number is text in a URL, but is given as a number. */
type Query<Schema> = {
  [Field in keyof z.input<Schema>]: NonNullable<z.output<Schema>[Field & keyof z.output<Schema>]> extends number
    ? number
    : z.input<Schema>[Field];
};

type Sending<E> = { signal?: AbortSignal } & (E extends { params: infer Schema } ? { params: z.input<Schema> } : {}) &
  (E extends { query: infer Schema } ? Part<"query", Query<Schema>> : {}) &
  (E extends { body: infer Schema } ? Part<"body", z.input<Schema>> : {}) &
  (E extends { method: "post" } ? { idempotencyKey?: string } : {});

type Arguments<E> = {} extends Sending<E> ? [call?: Sending<E>] : [call: Sending<E>];
type Answer<E> = E extends { response: infer Schema } ? z.input<Schema> : never;

type Paging<E> =
  Answer<E> extends { data: (infer Item)[]; next_cursor: string | null }
    ? { /** Every item, fetching each page as it is reached. */ all(...call: Arguments<E>): AsyncIterable<Item> }
    : unknown;

type Method<E> = ((...call: Arguments<E>) => Promise<Answer<E>>) & Paging<E>;

type NamesWith<Access> = { [Name in keyof Api]: Api[Name] extends { access: Access } ? Name : never }[keyof Api];
type Unprefixed<Name> = Name extends `buyer${infer Rest}` ? Uncapitalize<Rest> : Name;

/**
 * A method for each call that an API key can make, named as its OpenAPI operation.
 *
 * @example
 * type Order = Awaited<ReturnType<Client["getOrder"]>>;
 */
export type Client = {
  [Name in Exclude<NamesWith<string>, NamesWith<api.TokenAccess>>]: Method<Api[Name]>;
} & ContinuesToPayment<Answer<Api["getOrder"]>>;

/**
 * A method for each call that a token can make, named as its OpenAPI operation without `buyer`.
 *
 * @example
 * type Quote = Awaited<ReturnType<BrowserClient["createQuote"]>>;
 */
export type BrowserClient = {
  [Name in NamesWith<api.TokenAccess> as Unprefixed<Name>]: Method<Api[Name]>;
} & ContinuesToPayment<Answer<Api["buyerGetOrder"]>>;
