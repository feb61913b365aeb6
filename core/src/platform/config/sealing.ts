import { hkdfSync } from "node:crypto";
import { CompactEncrypt, compactDecrypt } from "jose";
import { SettingsError, type Settings } from "./settings.ts";

/** A key of its own for each use of `APP_DATA_ENCRYPTION_KEY`. */
export function deriveKey(
  settings: Pick<Settings, "APP_DATA_ENCRYPTION_KEY">,
  purpose: "sealing" | "buyer-tokens",
): Buffer {
  const master = Buffer.from(settings.APP_DATA_ENCRYPTION_KEY, "base64");
  return Buffer.from(hkdfSync("sha256", master, "", `moneyspine:${purpose}`, 32));
}

/** Encrypts a credential that has to be stored and used again, as a JWE under AES-256-GCM. */
export function seal(settings: Settings, secret: string): Promise<string> {
  return new CompactEncrypt(Buffer.from(secret))
    .setProtectedHeader({ alg: "dir", enc: "A256GCM" })
    .encrypt(deriveKey(settings, "sealing"));
}

export async function unseal(settings: Settings, sealed: string): Promise<string> {
  const open = (key: string) => compactDecrypt(sealed, deriveKey({ APP_DATA_ENCRYPTION_KEY: key }, "sealing"));
  const { APP_DATA_ENCRYPTION_KEY: current, APP_DATA_ENCRYPTION_KEY_PREVIOUS: previous = current } = settings;
  const { plaintext } = await open(current)
    .catch(() => open(previous))
    .catch(() => {
      throw new SettingsError("APP_DATA_ENCRYPTION_KEY: is not the key that this database's secrets are sealed with");
    });
  return Buffer.from(plaintext).toString();
}
