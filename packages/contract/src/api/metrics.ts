import { z } from "zod";
import type { Endpoint } from "./endpoint.ts";

export const getMetrics = {
  name: "getMetrics",
  method: "get",
  path: "/v1/metrics",
  summary: "Read the state of the inbox, the jobs and the books, in Prometheus's text format",
  access: "metrics:read",
  mediaType: "text/plain",
  response: z.string(),
} satisfies Endpoint;
