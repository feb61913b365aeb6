import { createPrivateKey, createPublicKey } from "node:crypto";
import {
  guestScope,
  ownTokens,
  Refusal,
  sellerTokens,
  verifyBuyerToken,
  verifySellerToken,
  type TokenHolder,
  type TokenIssuer,
} from "@moneyspine/contract";
import { createLocalJWKSet, createRemoteJWKSet, SignJWT, type JSONWebKeySet } from "jose";
import { addSeconds, unixSeconds, type Clock } from "../clock.ts";
import { deriveKey } from "../config/sealing.ts";
import type { Settings } from "../config/settings.ts";
import { sha256 } from "../json.ts";

export interface BuyerTokens {
  /** The public half of the signing key, which the Worker fetches. */
  jwks: JSONWebKeySet;
  mint(
    holder: TokenHolder | { type: "seller"; externalId: string },
    lifeSeconds: number,
  ): Promise<{ token: string; expires_at: Date }>;
  verify(token: string | undefined): Promise<TokenHolder>;
  /** Returns the shop's id for the seller. */
  verifySeller(token: string | undefined): Promise<string>;
}

/** RFC 8410's PKCS #8 wrapping of a 32-byte Ed25519 seed. */
const ed25519Prefix = Buffer.from("302e020100300506032b657004220420", "hex");

/** The signing key is derived from the settings, so every core has the same one and none is stored. */
export function buyerTokens(settings: Settings, clock: Clock): BuyerTokens {
  const key = Buffer.concat([ed25519Prefix, deriveKey(settings, "buyer-tokens")]);
  const privateKey = createPrivateKey({ key, format: "der", type: "pkcs8" });
  const publicKey = createPublicKey(privateKey).export({ format: "jwk" });
  const kid = sha256(String(publicKey.x)).slice(0, 16);
  const jwks = { keys: [{ ...publicKey, kid, alg: ownTokens.algorithm, use: "sig" }] };
  const keys = createLocalJWKSet(jwks);
  const issuers = [{ ...ownTokens, keys }, ...identityProvider(settings)];

  return {
    jwks,
    verify: (token) => verifyBuyerToken(token, issuers, clock.now()),
    verifySeller: (token) => verifySellerToken(token, keys, clock.now()),
    async mint(holder, lifeSeconds) {
      const now = clock.now();
      const expiresAt = addSeconds(now, lifeSeconds);
      const claims = holder.type === "guest" ? { sub: holder.orderId, scope: guestScope } : { sub: holder.externalId };
      const token = await new SignJWT(claims)
        .setProtectedHeader({ alg: ownTokens.algorithm, kid })
        .setIssuer(ownTokens.issuer)
        .setAudience((holder.type === "seller" ? sellerTokens : ownTokens).audience)
        .setIssuedAt(unixSeconds(now))
        .setExpirationTime(unixSeconds(expiresAt))
        .sign(privateKey);
      return { token, expires_at: expiresAt };
    },
  };
}

function identityProvider(settings: Settings): TokenIssuer[] {
  const { CUSTOMER_JWKS_URL: url, CUSTOMER_JWT_ISSUER: issuer, CUSTOMER_JWT_AUDIENCE: audience } = settings;
  if (!url || !issuer || !audience) return [];
  return [{ issuer, audience, algorithm: settings.CUSTOMER_JWT_ALGORITHM, keys: createRemoteJWKSet(new URL(url)) }];
}

/** The shop's id for the customer whom a token speaks for. */
export function customerOf(holder: TokenHolder): string {
  if (holder.type !== "customer") throw new Refusal("forbidden", "An order token is good for its order alone.");
  return holder.externalId;
}
