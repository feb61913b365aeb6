import type { Random } from "../../platform/ids.ts";
import { sha256 } from "../../platform/json.ts";

/** Crockford's base 32, which has no letter that passes for a digit. */
const alphabet = "0123456789ABCDEFGHJKMNPQRSTVWXYZ";

/** Five random bits a character, in groups of four. */
export function randomCode(random: Random, characters: number): string {
  return [...random(characters)]
    .map((byte, index) => `${index > 0 && index % 4 === 0 ? "-" : ""}${alphabet[byte % 32]}`)
    .join("");
}

/** Forgives what people do to a code when they type it. */
export const plainCode = (typed: string) =>
  typed
    .normalize("NFKC")
    .toUpperCase()
    .replaceAll(/[\s\p{Pd}]/gu, "")
    .replaceAll("O", "0")
    .replaceAll(/[IL]/g, "1");

export const hashCode = (typed: string) => sha256(plainCode(typed));

/** 80 bits, which is beyond guessing even with the hashes in hand. */
export const newSecretCode = (random: Random) => randomCode(random, 16);
