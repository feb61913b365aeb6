import { readSettings, SettingsError, type Environment, type Settings } from "@moneyspine/core";
import { z } from "zod";
import { checkoutRequestsPerMinute } from "../stack/edge.ts";

const whole = (min: number, max: number) => {
  const error = `must be a whole number from ${min} to ${max}`;
  return z.coerce.number({ error }).int({ error }).min(min, { error }).max(max, { error });
};

const listOf = (holds: (item: string) => boolean, rule: string, text = z.string()) =>
  text.refine((list) => list.split(",").every((item) => holds(item.trim())), rule);

const ownSettings = z.object({
  EDGE_PORT: whole(0, 65_535),
  EDGE_HOST: z.string().default("127.0.0.1"),
  EDGE_TRUSTED_PROXIES: whole(0, 10).default(0),
  EDGE_REQUESTS_PER_MINUTE: whole(1, 1_000_000).default(checkoutRequestsPerMinute),
  STRIPE_WEBHOOK_SECRETS: listOf(
    (secret) => /^whsec_\S+$/.test(secret),
    "must list whsec_ secrets",
    z.string({ error: "is needed with EDGE_PORT" }),
  ),
  ALLOWED_ORIGINS: listOf(
    (origin) => URL.parse(origin)?.origin === origin,
    "must list origins such as https://shop.example.com, with no path and no trailing slash",
  ).optional(),
});

export type EdgeSettings = Settings & z.output<typeof ownSettings>;

/** `EDGE_PORT` alone opens the port. A core's environment may hold the Worker's settings for other reasons. */
export const servesEdge = (environment: Environment) => Boolean(environment.EDGE_PORT?.trim());

/** The core's settings with those of its public port, or undefined if it has none. */
export function readEdgeSettings(environment: Environment, core: Settings): EdgeSettings | undefined {
  if (!servesEdge(environment)) return undefined;
  const own = readSettings(ownSettings, environment);
  if (own.EDGE_PORT !== 0 && own.EDGE_PORT === core.PORT) {
    throw new SettingsError("EDGE_PORT: must differ from PORT, which is private");
  }
  return { ...core, ...own };
}
