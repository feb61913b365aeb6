import { consoleTokenPurposes, Refusal } from "@moneyspine/contract";
import { consoleTokens, operators } from "@moneyspine/db";
import { and, eq, gt, inArray, isNull, type SQL } from "drizzle-orm";
import { audit } from "../../platform/audit/record.ts";
import { addSeconds, hourSeconds } from "../../platform/clock.ts";
import type { Queries } from "../../platform/database/pool.ts";
import type { Tx } from "../../platform/database/transaction.ts";
import type { Random } from "../../platform/ids.ts";
import { sha256 } from "../../platform/json.ts";
import { actorOf, operatorName, type Operator } from "./operators.ts";

type Purpose = (typeof consoleTokenPurposes)[number];

export const sessionSeconds = 12 * hourSeconds;

async function issueToken(
  tx: Tx,
  random: Random,
  operator: Operator,
  purpose: Purpose,
  lifeSeconds: number,
): Promise<string> {
  const secret = random(32).toString("hex");
  await tx.insert(consoleTokens).values({
    secretHash: sha256(secret),
    operatorId: operator.id,
    purpose,
    expiresAt: addSeconds(tx.now, lifeSeconds),
  });
  return secret;
}

/** The lock keeps a reset from passing between this reading and the token that is issued on it. */
async function lockActive(tx: Tx, where: SQL | undefined): Promise<Operator | undefined> {
  const [operator] = await tx
    .select()
    .from(operators)
    .where(and(isNull(operators.removedAt), where))
    .for("share");
  return operator;
}

const isToken = (purpose: Purpose, secret: string, now: Date) =>
  and(
    eq(consoleTokens.secretHash, sha256(secret)),
    eq(consoleTokens.purpose, purpose),
    gt(consoleTokens.expiresAt, now),
  );

/** Of two who open one link together, only one deletes it. The operator is locked first, as a reset locks them. */
async function spendLink(tx: Tx, secret: string): Promise<Operator | undefined> {
  const isLink = isToken("link", secret, tx.now);
  const holder = tx.select({ id: consoleTokens.operatorId }).from(consoleTokens).where(isLink);
  const operator = await lockActive(tx, inArray(operators.id, holder));
  return (await tx.delete(consoleTokens).where(isLink).returning()).length > 0 ? operator : undefined;
}

export async function signInLink(
  tx: Tx,
  random: Random,
  { name, origin, lifeSeconds }: { name: string; origin: string; lifeSeconds: number },
  actor: string,
): Promise<string> {
  const operator = await lockActive(tx, eq(operators.name, name));
  if (!operator) throw new Refusal("not_found", `There is no operator ${name}.`);
  await audit(tx, { actor, action: "operator.link_made", subjectId: operator.id, reason: name });
  return `${origin}/console/sign-in?link=${await issueToken(tx, random, operator, "link", lifeSeconds)}`;
}

/** Returns the new session's secret, or undefined if the proof is no good. */
export async function signIn(
  tx: Tx,
  random: Random,
  proof: { link: string } | { name: string; password: string },
): Promise<string | undefined> {
  const operator = await ("link" in proof
    ? spendLink(tx, proof.link)
    : lockActive(
        tx,
        and(
          eq(operators.name, operatorName.safeParse(proof.name).data ?? ""),
          eq(operators.passwordHash, sha256(proof.password.trim())),
        ),
      ));
  if (!operator) return undefined;
  await audit(tx, { actor: actorOf(operator), action: "operator.signed_in", subjectId: operator.id });
  return issueToken(tx, random, operator, "session", sessionSeconds);
}

export interface Session {
  secretHash: string;
  operator: Operator;
  hasSecondFactor: boolean;
}

export async function findSession(db: Queries, secret: string, now: Date): Promise<Session | undefined> {
  const [session] = await db
    .select({
      secretHash: consoleTokens.secretHash,
      operator: operators,
      hasSecondFactor: consoleTokens.hasSecondFactor,
    })
    .from(consoleTokens)
    .innerJoin(operators, eq(operators.id, consoleTokens.operatorId))
    .where(and(isNull(operators.removedAt), isToken("session", secret, now)));
  return session;
}

export async function signOut(db: Queries, secret: string): Promise<void> {
  await db.delete(consoleTokens).where(eq(consoleTokens.secretHash, sha256(secret)));
}

/** What each of a session's forms carries, and another site cannot know. */
export const formTokenOf = (secret: string) => sha256(`form:${secret}`);
