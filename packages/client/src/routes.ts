/** The build replaces this module with its values, which keeps Zod and the schemas out of the published clients. */
import * as api from "@moneyspine/contract/api";
import type { Route } from "./wire.ts";

export type Routes = Record<string, Route & { paged: boolean }>;

const isEndpoint = (entry: [string, unknown]): entry is [string, api.Endpoint] =>
  ["method", "path", "access", "response"].every((field) => field in Object(entry[1]));

const endpoints = Object.entries<unknown>(api).filter(isEndpoint);

function routesOf(chosen: [string, api.Endpoint][]): Routes {
  return Object.fromEntries(
    chosen.map(([name, { method, path, mediaType, query }]) => [
      name.replace(/^buyer([A-Z])/, (_, initial: string) => initial.toLowerCase()),
      { method, path, mediaType, paged: query !== undefined && "cursor" in query.shape },
    ]),
  );
}

export const serviceRoutes: Routes = routesOf(endpoints.filter(([, { access }]) => !api.needsToken(access)));
export const browserRoutes: Routes = routesOf(endpoints.filter(([, { access }]) => api.needsToken(access)));
