import { randomInt } from "node:crypto";
import { once } from "node:events";
import { createServer } from "node:net";
import { SettingsError, type Environment } from "@moneyspine/core";
import type { SavedState } from "./data.ts";

export type Ports = Record<"edge" | "core" | "stripe" | "shop" | "postgres", number>;

export const portsFrom = (first: number): Ports => ({
  edge: first,
  core: first + 1,
  stripe: first + 2,
  shop: first + 3,
  postgres: first + 4,
});

export const onLoopback = (port: number) => `http://127.0.0.1:${port}`;

export async function assertPortsFree(ports: Ports): Promise<void> {
  for (const port of Object.values(ports)) {
    const probe = createServer();
    await once(probe.listen(port, "127.0.0.1"), "listening").catch(() => {
      throw new SettingsError(`--port: ${port} is in use. Choose another first port.`);
    });
    await once(probe.close(), "close");
  }
}

/** The first of ten loopback ports that are free, below the range that the kernel hands out by itself. */
export async function freePorts(): Promise<number> {
  for (let tries = 1; ; tries++) {
    const first = randomInt(1500, 3200) * 10;
    try {
      await assertPortsFree(portsFrom(first));
      return first;
    } catch (error) {
      if (tries === 20) throw error;
    }
  }
}

/** The Stripe sandbox that the environment names, or undefined for the simulator. */
export function sandboxFrom(environment: Environment): { key: string; webhookSecret: string } | undefined {
  const key = environment.STRIPE_SECRET_KEY;
  const webhookSecret = environment.STRIPE_WEBHOOK_SECRETS || environment.STRIPE_WEBHOOK_SECRET;
  if (!key) return undefined;
  if (/^[sr]k_live_/.test(key)) {
    throw new SettingsError(
      "STRIPE_SECRET_KEY: is a live key, and `dev` never moves real money. Use `moneyspine serve`.",
    );
  }
  if (!webhookSecret?.startsWith("whsec_")) {
    throw new SettingsError(
      "STRIPE_WEBHOOK_SECRETS: must be set to the sandbox's whsec_ secret when STRIPE_SECRET_KEY is set",
    );
  }
  return { key, webhookSecret };
}

/** What `dev` decides for the core and the Worker. Every other setting is taken from the environment. */
export function planStack(environment: Environment, ports: Ports, { secrets }: SavedState) {
  const sandbox = sandboxFrom(environment);
  const withShop = (others: string | undefined) =>
    [onLoopback(ports.shop), `http://localhost:${ports.shop}`, ...(others ? [others] : [])].join(",");
  return {
    webhookSecret: sandbox?.webhookSecret ?? secrets.webhookSecret,
    allowedOrigins: withShop(environment.ALLOWED_ORIGINS),
    settings: {
      HOST: "127.0.0.1",
      PORT: String(ports.core),
      STRIPE_SECRET_KEY: sandbox?.key ?? secrets.stripeKey,
      STRIPE_API_URL: sandbox ? environment.STRIPE_API_URL || "https://api.stripe.com" : onLoopback(ports.stripe),
      APP_DATA_ENCRYPTION_KEY: environment.APP_DATA_ENCRYPTION_KEY || secrets.encryptionKey,
      RETURN_URL_ORIGINS: withShop(environment.RETURN_URL_ORIGINS),
    },
  };
}
