import { existsSync, mkdirSync, readFileSync, renameSync, writeFileSync } from "node:fs";
import { dirname } from "node:path";
import { emptyOwnTables, emptyState, type State } from "./state.ts";

const saveDelayMilliseconds = 100;

export function loadState(path: string | undefined): State {
  const empty = emptyState();
  if (path === undefined || !existsSync(path)) return empty;
  try {
    const saved = JSON.parse(readFileSync(path, "utf8")) as State;
    if (typeof saved.accountId !== "string") throw new Error("It names no account");
    for (const [id, own] of Object.entries(saved.connected ?? {}))
      saved.connected[id] = { ...emptyOwnTables(), ...own };
    return {
      ...empty,
      ...saved,
      settings: { ...empty.settings, ...saved.settings },
      objects: { ...empty.objects, ...saved.objects },
    };
  } catch (cause) {
    throw new Error(`${path} is not a state file of the Stripe simulator`, { cause });
  }
}

/** Writes the state once per burst of changes, by a rename, so that a crash leaves a whole file. */
export function stateSaver(path: string | undefined, state: State) {
  let timer: NodeJS.Timeout | undefined;

  function save(): void {
    clearTimeout(timer);
    timer = undefined;
    if (path === undefined) return;
    mkdirSync(dirname(path), { recursive: true });
    // The file holds the endpoints' signing secrets.
    writeFileSync(`${path}.tmp`, JSON.stringify(state), { mode: 0o600, flush: true });
    renameSync(`${path}.tmp`, path);
  }

  function saveOrWarn(): void {
    try {
      save();
    } catch (error) {
      process.emitWarning(`The Stripe simulator could not save its state: ${String(error)}`);
    }
  }

  function saveSoon(): void {
    if (path !== undefined) timer ??= setTimeout(saveOrWarn, saveDelayMilliseconds);
  }

  return { save, saveSoon };
}
