import { jwksPath, ownTokens, verifyBuyerToken, verifySellerToken, type TokenIssuer } from "@moneyspine/contract";
import { createRemoteJWKSet, customFetch, jwksCache, type FetchImplementation, type JWKSCacheInput } from "jose";
import { fetchFromCore } from "../core.ts";
import { checkoutSettings, coreSettings, type Bindings } from "../settings.ts";

/** At most two entries, kept for the isolate's life. Only the keys are kept: the route to them can change meanwhile. */
const fetchedKeys = new Map<string, JWKSCacheInput>();

/** Fetches the keys if they are stale, and again for an unknown one. */
function keysAt(url: string, fetchKeys?: FetchImplementation) {
  const cache = fetchedKeys.get(url) ?? {};
  fetchedKeys.set(url, cache);
  return createRemoteJWKSet(new URL(url), { [jwksCache]: cache, [customFetch]: fetchKeys });
}

const ownKeys = (env: Bindings) =>
  keysAt(coreSettings(env).url + jwksPath, (_url, init) => fetchFromCore(env, jwksPath, init));

/** The Worker has public keys only, so it can check a token and cannot make one. */
export async function nameHolder(env: Bindings, path: string, token: string | undefined): Promise<string> {
  if (path.startsWith("/v1/seller/")) return `seller:${await verifySellerToken(token, ownKeys(env), new Date())}`;
  const { identityProvider } = checkoutSettings(env);

  const issuers: TokenIssuer[] = [{ ...ownTokens, keys: ownKeys(env) }];
  if (identityProvider) issuers.push({ ...identityProvider, keys: keysAt(identityProvider.jwksUrl) });
  const holder = await verifyBuyerToken(token, issuers, new Date());
  return holder.type === "customer" ? `customer:${holder.externalId}` : `order:${holder.orderId}`;
}
