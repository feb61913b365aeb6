import { Refusal } from "@moneyspine/contract";
import { consoleTokens, operators } from "@moneyspine/db";
import { eq } from "drizzle-orm";
import { z } from "zod";
import { audit } from "../../platform/audit/record.ts";
import type { Queries } from "../../platform/database/pool.ts";
import type { Tx } from "../../platform/database/transaction.ts";
import type { Random } from "../../platform/ids.ts";
import { sha256 } from "../../platform/json.ts";

export type Operator = typeof operators.$inferSelect;

export const operatorName = z
  .string()
  .trim()
  .toLowerCase()
  .regex(/^[\w.@+-]{1,80}$/, "must be 1 to 80 letters, digits or . _ @ + -");

/** Who the audit trail says did it. */
export const actorOf = ({ name }: Operator) => `console:${name}`;

const operatorView = ({ name, role, createdAt, removedAt }: Operator) => ({
  name,
  role,
  created_at: createdAt,
  removed_at: removedAt,
});

/** Nobody chooses a password. With 160 random bits it cannot be guessed, and a plain hash is enough to store. */
function newPassword(random: Random) {
  const password = random(20).toString("hex");
  return { password, passwordHash: sha256(password) };
}

export async function addOperator(tx: Tx, random: Random, person: Pick<Operator, "name" | "role">, actor: string) {
  const { password, passwordHash } = newPassword(random);
  const [added] = await tx
    .insert(operators)
    .values({ id: tx.newId("opr"), ...person, passwordHash, createdAt: tx.now })
    .onConflictDoNothing()
    .returning();
  if (!added) throw Refusal.ofField("invalid_request", "name", "is taken. Use `operators reset` for a new password.");
  await audit(tx, { actor, action: "operator.added", subjectId: added.id, reason: `${added.name} as ${added.role}` });
  return { ...operatorView(added), password };
}

export async function resetOperator(
  tx: Tx,
  random: Random,
  { name, role }: { name: string; role?: Operator["role"] | undefined },
  actor: string,
) {
  const { password, passwordHash } = newPassword(random);
  const reset = await changeAccess(tx, name, {
    passwordHash,
    role,
    removedAt: null,
    sealedTotpSecret: null,
    totpStep: null,
    totpFailures: 0,
  });
  await audit(tx, {
    actor,
    action: "operator.password_reset",
    subjectId: reset.id,
    reason: `${name} as ${reset.role}`,
  });
  return { ...operatorView(reset), password };
}

export async function removeOperator(tx: Tx, name: string, actor: string) {
  const removed = await changeAccess(tx, name, { removedAt: tx.now });
  await audit(tx, { actor, action: "operator.removed", subjectId: removed.id, reason: name });
  return operatorView(removed);
}

/** Every change ends the person's sessions and links. */
async function changeAccess(tx: Tx, name: string, changes: Partial<Operator>): Promise<Operator> {
  const [changed] = await tx.update(operators).set(changes).where(eq(operators.name, name)).returning();
  if (!changed) throw new Refusal("not_found", `There is no operator ${name}.`);
  await tx.delete(consoleTokens).where(eq(consoleTokens.operatorId, changed.id));
  return changed;
}

export async function listOperators(db: Queries) {
  return (await db.select().from(operators).orderBy(operators.name)).map(operatorView);
}
