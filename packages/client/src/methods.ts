import { checkCall, checkConnection } from "./arguments.ts";
import { callPatiently, type Call, type Connection } from "./retry.ts";
import type { Routes } from "./routes.ts";

type Send = (call?: Call) => Promise<unknown>;

async function* everyItem(send: Send, call: Call = {}): AsyncGenerator {
  let query = call.query;
  for (;;) {
    const page = (await send({ ...call, query })) as { data: unknown[]; next_cursor: string | null };
    yield* page.data;
    if (page.next_cursor === null) return;
    if (page.next_cursor === query?.cursor) throw new Error("The list gave the same page twice");
    query = { ...query, cursor: page.next_cursor };
  }
}

export function methodsFor(routes: Routes, connection: Connection): unknown {
  checkConnection(connection);
  const methods = Object.entries(routes).map(([name, route]) => {
    const send: Send = async (call = {}) => {
      checkCall(name, route, call);
      return callPatiently(connection, route, call);
    };
    return [name, route.paged ? Object.assign(send, { all: (call?: Call) => everyItem(send, call) }) : send] as const;
  });
  return Object.fromEntries(methods);
}
