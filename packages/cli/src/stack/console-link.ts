import { addOperator, listOperators, resetOperator, signInLink, type Store } from "@moneyspine/core";

/** A link that signs an operator in once within a day, who is named after the command and added if need be. */
export function consoleLink({ transact, random }: Store, origin: string, name: "dev" | "import"): Promise<string> {
  return transact(async (tx) => {
    const isKnown = (await listOperators(tx)).some((operator) => operator.name === name);
    await (isKnown ? resetOperator : addOperator)(tx, random, { name, role: "operator" }, `cli:${name}`);
    return signInLink(tx, random, { name, origin, lifeSeconds: 86_400 }, `cli:${name}`);
  });
}
