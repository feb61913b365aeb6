import { edgeKey } from "@harness/edge.ts";
import type { Shop } from "@harness/shop.ts";
import * as api from "@moneyspine/contract/api";
import * as fc from "fast-check";
import { oneOf } from "./cases.ts";
import { examples } from "./examples.ts";
import { mutated } from "./mutation.ts";
import { valueOf, variationOf, type Schema, type Sources } from "./values.ts";

interface Described {
  operationId: string;
  tags: string[];
  parameters?: { name: string; in: string; required?: boolean; schema: Schema }[];
  requestBody?: { content: { "application/json": { schema: Schema } } };
}

export type Operation = Described & { method: string; path: string };

export interface Sent {
  target: string;
  body?: string | undefined;
  key?: string | undefined;
}

/** The operations of the document that the core serves, and a way to send each where its callers would. */
export async function readApi(shop: Shop) {
  const document = (await (await fetch(`${shop.edge.coreUrl}/openapi.json`)).json()) as {
    paths: Record<string, Record<string, Described>>;
    components: { schemas: Record<string, Schema> };
  };
  const operations = Object.entries(document.paths).flatMap(([path, methods]) =>
    Object.entries(methods).map(([method, described]) => ({ ...described, method: method.toUpperCase(), path })),
  );
  const { token } = await shop.call(api.createCustomerToken, { params: { external_id: "buyer" } });

  async function send({ method, tags }: Operation, { target, body, key }: Sent) {
    const apiKey = tags.includes("edge") ? edgeKey : shop.apiKey;
    const [origin, credential] = tags.includes("browser") ? [shop.edge.url, token] : [shop.edge.coreUrl, apiKey];
    const headers = {
      authorization: `Bearer ${credential}`,
      "content-type": "application/json",
      ...(key && { "idempotency-key": key }),
    };
    const response = await fetch(origin + target, { method, headers, body, redirect: "manual" });
    const text = await response.text();
    return { status: response.status, text, code: response.ok ? undefined : api.Problem.parse(JSON.parse(text)).code };
  }
  return { operations, schemas: document.components.schemas, send };
}

/** Half a surrogate pair has no UTF-8, so it goes as the bytes that a careless encoder would write. */
const escaped = (value: unknown) => (String(value).isWellFormed() ? encodeURIComponent(String(value)) : "%ED%A0%80");

export function requestFor(
  { operationId, path, method, parameters = [], requestBody }: Operation,
  sources: Sources,
): fc.Arbitrary<Sent> {
  const segments = path.split("/").map((segment, index, all) => {
    const parameter = parameters.find(({ name }) => segment === `{${name}}`);
    if (!parameter) return fc.constant(segment);
    const name = /^(external_)?id$/.test(parameter.name) ? String(all[index - 1]) : parameter.name;
    return valueOf(parameter.schema, name, sources).map(escaped);
  });
  const inQuery = parameters.filter((parameter) => parameter.in === "query");
  const properties = Object.fromEntries(inQuery.map((parameter) => [parameter.name, parameter.schema]));
  const required = inQuery.flatMap((parameter) => (parameter.required ? parameter.name : []));
  const query = valueOf({ type: "object", properties, required }, "query", sources).map((values) =>
    Object.entries(Object(values) as object)
      .map(([name, value]) => `${name}=${escaped(value)}`)
      .join("&"),
  );
  const [schema, example] = [requestBody?.content["application/json"].schema, examples[operationId]];
  const shaped =
    schema &&
    (example && !sources.wild ? variationOf(example, schema, "body", sources) : valueOf(schema, "body", sources));

  return fc.record({
    target: fc.tuple(fc.tuple(...segments), query).map(([parts, search]) => `${parts.join("/")}?${search}`),
    body:
      shaped?.chain((value) =>
        oneOf([1, fc.constant(JSON.stringify(value))], [sources.wild ? 1 : 0, mutated(value)]),
      ) ?? fc.constant(undefined),
    key:
      method === "POST"
        ? oneOf<string | undefined>([4, fc.uuid()], [1, fc.constantFrom(undefined, "k".repeat(255))])
        : fc.constant(undefined),
  });
}
