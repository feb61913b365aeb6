import type { Expression, Statement } from "oxc-parser";

interface Span {
  start: number;
  end: number;
}

/** Rewrites one guarded statement. It takes names from the statement itself, so renaming cannot break it. */
export type Mutation = (statement: Statement, text: (node: Span) => string) => Span & { text: string };

const replace = ({ start, end }: Span, text: string) => ({ start, end, text });

function expectType<Node extends { type: string }, Type extends Node["type"]>(
  node: Node | null | undefined,
  type: Type,
): Node & { type: Type } {
  if (node?.type !== type) throw new Error(`The guard must stand before ${type}, not ${node?.type}`);
  return node as Node & { type: Type };
}

/** What a statement declares or returns. */
function valueOf(statement: Statement): Expression {
  const value =
    statement.type === "ReturnStatement"
      ? statement.argument
      : expectType(statement, "VariableDeclaration").declarations[0]?.init;
  if (!value) throw new Error("The guarded statement has no value");
  return value;
}

export const skip: Mutation = (statement) => replace(statement, ";");

export const changeValue =
  (change: (value: string) => string): Mutation =>
  (statement, text) =>
    replace(valueOf(statement), change(text(valueOf(statement))));

/** `a + b` and `a ?? b` become `b`. */
export const keepRightOperand: Mutation = (statement, text) => {
  const value = valueOf(statement);
  const { right } = value.type === "LogicalExpression" ? value : expectType(value, "BinaryExpression");
  return replace(value, text(right));
};

/** `f(a, b)` becomes `a`. */
export const keepFirstArgument: Mutation = (statement, text) => {
  const call = expectType(valueOf(statement), "CallExpression");
  return replace(call, text(call.arguments[0] ?? call));
};

/** Adds code after a declaration, given the name that it declares. */
export const followWith =
  (code: (name: string) => string): Mutation =>
  (statement, text) => {
    const [declared] = expectType(statement, "VariableDeclaration").declarations;
    return replace(statement, `${text(statement)} ${code(text(declared?.id ?? statement))}`);
  };

export const changeCondition =
  (change: (condition: string) => string): Mutation =>
  (statement, text) => {
    const { test } = expectType(statement, "IfStatement");
    return replace(test, change(text(test)));
  };

/** `(work) => transact(…)` commits with no work, and then does the work in a transaction of its own. */
export const commitBeforeWork: Mutation = (statement, text) => {
  const commit = expectType(valueOf(statement), "ArrowFunctionExpression");
  const transact = text(expectType(commit.body, "CallExpression").callee);
  return replace(commit, `async (work) => { await (${text(commit)})(async () => {}); return ${transact}(work); }`);
};

/** For SQL, whose table and column names are released and do not change. */
export const changeSql =
  (find: string, replacement: string): Mutation =>
  (statement, text) => {
    if (!text(statement).includes(find)) throw new Error(`The guarded statement no longer has the SQL ${find}`);
    return replace(statement, text(statement).replace(find, replacement));
  };
