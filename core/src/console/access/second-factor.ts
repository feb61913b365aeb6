import { consoleTokens, operators } from "@moneyspine/db";
import { eq } from "drizzle-orm";
import { Secret, TOTP } from "otpauth";
import { audit } from "../../platform/audit/record.ts";
import { addSeconds, minuteSeconds } from "../../platform/clock.ts";
import { seal, unseal } from "../../platform/config/sealing.ts";
import type { Settings } from "../../platform/config/settings.ts";
import { one } from "../../platform/database/pool.ts";
import { updateRow } from "../../platform/database/rows.ts";
import type { Tx } from "../../platform/database/transaction.ts";
import type { Random } from "../../platform/ids.ts";
import { actorOf } from "./operators.ts";
import type { Session } from "./sessions.ts";

const maxFailures = 5;
export const lockMinutes = 15;

/** Only those who can move money are asked. */
export const needsSecondFactor = ({ CONSOLE_REQUIRE_TOTP }: Settings, { operator, hasSecondFactor }: Session) =>
  CONSOLE_REQUIRE_TOTP && operator.role === "operator" && !hasSecondFactor;

export const newTotpSecret = (random: Random) => Secret.fromHex(random(20).toString("hex")).base32;

export const totpOf = (name: string, secret: string) => new TOTP({ issuer: "Moneyspine", label: name, secret });

/**
 * Checks a code from the person's app, and marks their session. Somebody with no secret yet proves the one that they
 * were `offered`, which then becomes theirs.
 */
export async function proveSecondFactor(
  tx: Tx,
  settings: Settings,
  session: Session,
  { code, offered }: { code: string; offered: string },
): Promise<"accepted" | "wrong" | "locked"> {
  const operator = one(
    await tx.select().from(operators).where(eq(operators.id, session.operator.id)).for("no key update"),
  );
  const { id, sealedTotpSecret: sealed, totpFailures: failures, totpFailedAt: failedAt } = operator;
  if (failures >= maxFailures && failedAt && addSeconds(failedAt, lockMinutes * minuteSeconds) > tx.now)
    return "locked";

  const secret = sealed === null ? offered : await unseal(settings, sealed);
  const totp = totpOf(operator.name, secret);
  const timestamp = tx.now.getTime();
  const drift = totp.validate({ token: code.replaceAll(" ", ""), timestamp, window: 1 });
  const step = totp.counter({ timestamp }) + (drift ?? 0);
  if (drift === null || step <= (operator.totpStep ?? 0)) {
    await updateRow(tx, operators, id, { totpFailures: failures + 1, totpFailedAt: tx.now });
    return "wrong";
  }

  // A reset since the session was read has ended it, and its holder must not choose the new secret.
  const isOwn = eq(consoleTokens.secretHash, session.secretHash);
  if ((await tx.update(consoleTokens).set({ hasSecondFactor: true }).where(isOwn).returning()).length === 0)
    return "wrong";
  await updateRow(tx, operators, id, {
    sealedTotpSecret: sealed ?? (await seal(settings, secret)),
    totpStep: step,
    totpFailures: 0,
  });
  if (sealed === null)
    await audit(tx, { actor: actorOf(operator), action: "operator.second_factor_set", subjectId: id });
  return "accepted";
}
