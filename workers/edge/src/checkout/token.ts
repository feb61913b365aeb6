import { jwksPath, ownTokens, verifyBuyerToken, type TokenHolder, type TokenIssuer } from "@moneyspine/contract";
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

/** The Worker has public keys only, so it can check a token and cannot make one. */
export function identifyBuyer(env: Bindings, token: string | undefined): Promise<TokenHolder> {
  const { identityProvider } = checkoutSettings(env);
  const ownKeys = keysAt(coreSettings(env).url + jwksPath, (_url, init) => fetchFromCore(env, jwksPath, init));
  const issuers: TokenIssuer[] = [{ ...ownTokens, keys: ownKeys }];
  if (identityProvider) issuers.push({ ...identityProvider, keys: keysAt(identityProvider.jwksUrl) });
  return verifyBuyerToken(token, issuers, new Date());
}
