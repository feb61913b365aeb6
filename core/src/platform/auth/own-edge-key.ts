import { randomBytes } from "node:crypto";

/**
 * The key with which the public app calls a core in its own process. Its scope is `edge`.
 * It is never stored or sent, so it opens no other copy of the core, and it ends with the process.
 */
export const ownEdgeKey = `msk_${randomBytes(32).toString("hex")}`;
