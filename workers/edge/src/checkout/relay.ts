import { bearerToken, headerNames, Refusal } from "@moneyspine/contract";
import type { Context, MiddlewareHandler } from "hono";
import { cors } from "hono/cors";
import { callCore } from "../core.ts";
import { failureCode, log } from "../log.ts";
import { checkoutSettings, coreSettings, type EdgeEnv } from "../settings.ts";
import { nameHolder } from "./token.ts";

const passedOn = ["authorization", "content-type", headerNames.idempotencyKey];
const passedBack = ["content-type", "retry-after", "www-authenticate", headerNames.replayed];

/** A page on another origin is refused outright, rather than served an answer that its browser then hides. */
export const allowOrigins: MiddlewareHandler<EdgeEnv> = (c, next) => {
  const { origins } = checkoutSettings(c.env);
  const origin = c.req.header("origin");
  if (origin !== undefined && !origins.includes(origin)) {
    throw new Refusal("forbidden", "This origin is not among the ALLOWED_ORIGINS.");
  }
  return cors({
    origin: origins,
    allowMethods: ["GET", "POST"],
    allowHeaders: passedOn,
    exposeHeaders: [...passedBack, headerNames.requestId],
    maxAge: 600,
  })(c, next);
};

function only(names: string[], from: Headers): Headers {
  return new Headers([...from].filter(([name]) => names.includes(name)));
}

/** Hands a browser's call to the core, which checks the token again and makes every business decision. */
export async function relayToCore(c: Context<EdgeEnv>): Promise<Response> {
  const countAgainst = async (key: string) => {
    if (!(await checkoutSettings(c.env).rateLimit.limit({ key })).success) throw new Refusal("rate_limited");
  };
  // By holder once one is known, so that buyers behind one address do not use up each other's allowance.
  const holder = await nameHolder(c.env, c.req.path, bearerToken(c.req.header("authorization"))).catch(
    async (error: unknown) => {
      await countAgainst(`address:${c.env.host.clientAddress}`);
      throw error;
    },
  );
  await countAgainst(holder);

  const headers = only(passedOn, c.req.raw.headers);
  headers.set(headerNames.edgeKey, coreSettings(c.env).apiKey);
  const { pathname, search } = new URL(c.req.url);
  const body = c.req.method === "POST" ? await c.req.arrayBuffer() : undefined;
  try {
    const response = await callCore(c, `${pathname}${search}`, { method: c.req.method, headers, body });
    return new Response(await response.arrayBuffer(), {
      status: response.status,
      headers: only(passedBack, response.headers),
    });
  } catch (error) {
    log(c, "error", "the core did not answer", { cause: failureCode(error) });
    throw new Refusal("unavailable");
  }
}
