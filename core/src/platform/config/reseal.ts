import { operators, providerSettings, webhookEndpoints } from "@moneyspine/db";
import { eq } from "drizzle-orm";
import { audit } from "../audit/record.ts";
import { updateRow } from "../database/rows.ts";
import type { Tx } from "../database/transaction.ts";
import { seal, unseal } from "./sealing.ts";
import type { Settings } from "./settings.ts";

/** Seals every stored secret again under the current key, after which the previous one can go. Returns how many. */
export async function resealSecrets(tx: Tx, settings: Settings, actor: string): Promise<number> {
  let resealed = 0;
  async function again(sealed: string): Promise<string> {
    resealed += 1;
    return seal(settings, await unseal(settings, sealed));
  }

  for (const { id, sealedSecret, previousSealedSecret: previous } of await tx
    .select()
    .from(webhookEndpoints)
    .for("no key update")) {
    await tx
      .update(webhookEndpoints)
      .set({ sealedSecret: await again(sealedSecret), previousSealedSecret: previous && (await again(previous)) })
      .where(eq(webhookEndpoints.id, id));
  }
  for (const { provider, sealedSettings } of await tx.select().from(providerSettings).for("no key update")) {
    await tx
      .update(providerSettings)
      .set({ sealedSettings: sealedSettings && (await again(sealedSettings)) })
      .where(eq(providerSettings.provider, provider));
  }
  for (const { id, sealedTotpSecret: sealed } of await tx.select().from(operators).for("no key update"))
    await updateRow(tx, operators, id, { sealedTotpSecret: sealed && (await again(sealed)) });
  await audit(tx, { actor, action: "secrets.resealed", subjectId: "secrets" });
  return resealed;
}
