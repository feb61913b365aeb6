import { decodeJwt, errors, jwtVerify, type JWTVerifyGetKey } from "jose";
import { Refusal } from "./errors.ts";

/** Whom a browser speaks for: a customer, by the shop's own id, or the holder of one order. */
export type TokenHolder = { type: "customer"; externalId: string } | { type: "guest"; orderId: string };

export interface TokenIssuer {
  issuer: string;
  audience: string;
  algorithm: string;
  keys: JWTVerifyGetKey;
}

/** The claims of the tokens that the core mints. */
export const ownTokens = { issuer: "moneyspine", audience: "moneyspine:checkout", algorithm: "EdDSA" } as const;
/** Another audience, so that neither kind of token passes for the other. */
export const sellerTokens = { ...ownTokens, audience: "moneyspine:seller" } as const;

/** The `scope` claim of a token whose subject is an order. */
export const guestScope = "order";

/** Only public-key algorithms: whoever can check a token must not be able to make one. */
export const tokenAlgorithms = ["RS256", "PS256", "ES256", "EdDSA"] as const;

/** A shop's own id for a customer or a seller: no control characters, no space at either end, not only dots. */
export const externalIdPattern = /^(?!\s|\.+$)[^\p{Cc}\p{Cs}]{1,255}(?<!\s)$/u;

/** Verifies a buyer's token against the issuer that it names. The Worker and the core both run this. */
export async function verifyBuyerToken(
  token: string | undefined,
  issuers: readonly TokenIssuer[],
  now: Date,
): Promise<TokenHolder> {
  if (!token) throw new Refusal("unauthorized", "Send a customer or order token as a Bearer token.");
  const { subject, issuer, scope } = await verifyToken(token, issuers, now);
  return issuer === ownTokens.issuer && scope === guestScope
    ? { type: "guest", orderId: subject }
    : { type: "customer", externalId: subject };
}

/** Returns the shop's id for the seller. Only the core mints these. */
export async function verifySellerToken(token: string | undefined, keys: JWTVerifyGetKey, now: Date): Promise<string> {
  if (!token) throw new Refusal("unauthorized", "Send a seller's token as a Bearer token.");
  return (await verifyToken(token, [{ ...sellerTokens, keys }], now)).subject;
}

/** A key set that cannot be fetched is an outage, never a bad token. */
async function verifyToken(token: string, issuers: readonly TokenIssuer[], now: Date) {
  try {
    const named = decodeJwt(token).iss;
    const issuer = issuers.find((candidate) => candidate.issuer === named);
    if (!issuer) throw new Refusal("unauthorized", "The token's issuer is not trusted.");

    const { payload } = await jwtVerify(token, reportingOutage(issuer.keys), {
      issuer: issuer.issuer,
      audience: issuer.audience,
      algorithms: [issuer.algorithm],
      requiredClaims: ["exp"],
      currentDate: now,
    });
    if (typeof payload.sub !== "string" || !externalIdPattern.test(payload.sub)) {
      throw new Refusal("unauthorized", "The token has no usable subject.");
    }
    return { subject: payload.sub, issuer: issuer.issuer, scope: payload.scope };
  } catch (error) {
    if (error instanceof errors.JWTExpired) throw new Refusal("unauthorized", "The token has expired.");
    if (error instanceof errors.JOSEError) throw new Refusal("unauthorized", "The token is not valid.");
    throw error;
  }
}

function reportingOutage(keys: JWTVerifyGetKey): JWTVerifyGetKey {
  return async (header, token) => {
    try {
      return await keys(header, token);
    } catch (error) {
      if (error instanceof errors.JWKSNoMatchingKey || error instanceof errors.JWKSMultipleMatchingKeys) throw error;
      throw new Refusal("unavailable", "The keys that verify tokens could not be fetched.");
    }
  };
}
