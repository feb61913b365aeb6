import { jwksPath, ownTokens, verifyBuyerToken, type TokenHolder, type TokenIssuer } from "@moneyspine/contract";
import { createRemoteJWKSet, type JWTVerifyGetKey } from "jose";
import { checkoutSettings, coreSettings, type Bindings } from "../settings.ts";

/** At most two entries, kept for the isolate's life. Each caches its keys, and fetches again for an unknown one. */
const keySets = new Map<string, JWTVerifyGetKey>();

function keysAt(url: string): JWTVerifyGetKey {
  const keys = keySets.get(url) ?? createRemoteJWKSet(new URL(url));
  keySets.set(url, keys);
  return keys;
}

/** The Worker has public keys only, so it can check a token and cannot make one. */
export function identifyBuyer(env: Bindings, token: string | undefined): Promise<TokenHolder> {
  const { identityProvider } = checkoutSettings(env);
  const issuers: TokenIssuer[] = [{ ...ownTokens, keys: keysAt(`${coreSettings(env).url}${jwksPath}`) }];
  if (identityProvider) issuers.push({ ...identityProvider, keys: keysAt(identityProvider.jwksUrl) });
  return verifyBuyerToken(token, issuers, new Date());
}
