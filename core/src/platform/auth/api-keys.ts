import { Refusal, type Scope } from "@moneyspine/contract";
import { apiKeys } from "@moneyspine/db";
import { and, desc, eq, isNull } from "drizzle-orm";
import { audit } from "../audit/record.ts";
import type { Queries } from "../database/pool.ts";
import { prepared, type Given } from "../database/prepared.ts";
import { insertRow } from "../database/rows.ts";
import type { Tx } from "../database/transaction.ts";
import type { Random } from "../ids.ts";
import { sha256 } from "../json.ts";
import { ownEdgeKey } from "./own-edge-key.ts";

type ApiKey = typeof apiKeys.$inferSelect;

function view({ id, name, scopes, createdAt, revokedAt }: ApiKey) {
  return { id, name, scopes, created_at: createdAt, revoked_at: revokedAt };
}

/** Returns the secret, once. It has 256 random bits, so a plain hash is enough to store. */
export async function createApiKey(tx: Tx, random: Random, key: { name: string; scopes: Scope[] }, actor: string) {
  if (key.scopes.includes("edge") && key.scopes.length > 1) {
    throw Refusal.ofField(
      "invalid_request",
      "scopes",
      "edge is the Worker's scope and cannot be combined with another",
    );
  }
  const secret = `msk_${random(32).toString("hex")}`;
  const row = { id: tx.newId("key"), ...key, secretHash: sha256(secret), createdAt: tx.now };
  await audit(tx, { actor, action: "api_key.created", subjectId: row.id });
  return { ...view(await insertRow(tx, apiKeys, row)), secret };
}

export async function listApiKeys(db: Queries) {
  return (await db.select().from(apiKeys).orderBy(desc(apiKeys.id))).map(view);
}

export async function revokeApiKey(tx: Tx, id: string, actor: string) {
  const [key] = await tx.select().from(apiKeys).where(eq(apiKeys.id, id)).for("update");
  if (!key) throw new Refusal("not_found", `There is no API key ${id}.`);
  if (key.revokedAt) return view(key);
  await tx.update(apiKeys).set({ revokedAt: tx.now }).where(eq(apiKeys.id, id));
  await audit(tx, { actor, action: "api_key.revoked", subjectId: id });
  return view({ ...key, revokedAt: tx.now });
}

/** `all` covers every scope but the Worker's, and writing to an area covers reading it. */
function grants(held: readonly Scope[], needed: Scope): boolean {
  const writing = needed.replace(/:read$/, ":write");
  return held.some((scope) => scope === needed || scope === writing || (scope === "all" && needed !== "edge"));
}

const liveKey = prepared((db, { hash }: Given<"hash">) =>
  db
    .select({ id: apiKeys.id, scopes: apiKeys.scopes })
    .from(apiKeys)
    .where(and(eq(apiKeys.secretHash, hash), isNull(apiKeys.revokedAt))),
);

const ownEdge = { id: "serve", scopes: ["edge"], hash: sha256(ownEdgeKey) } as const;

/** Returns the key's id. Nothing is cached, so revoking takes effect at once on every core. */
export async function authorizeApiKey(db: Queries, secret: string | undefined, needed: Scope): Promise<string> {
  if (!secret) throw new Refusal("unauthorized", "Send an API key as a Bearer token.");
  const hash = sha256(secret);
  const [key] = hash === ownEdge.hash ? [ownEdge] : await liveKey(db, { hash });
  if (!key) throw new Refusal("unauthorized", "The API key is unknown or revoked.");
  if (!grants(key.scopes, needed)) throw new Refusal("forbidden", `The API key lacks the scope ${needed}.`);
  return key.id;
}
