import { isIP } from "node:net";

/**
 * Each proxy appends its caller to `X-Forwarded-For`, so only the last `trustedProxies` entries are true.
 * The client can write all before them.
 */
export function clientAddress(request: Request, socketAddress: string | undefined, trustedProxies: number) {
  if (trustedProxies === 0) return socketAddress;
  const forwarded = request.headers.get("x-forwarded-for")?.split(",").at(-trustedProxies)?.trim();
  return forwarded && isIP(forwarded) ? forwarded : socketAddress;
}
