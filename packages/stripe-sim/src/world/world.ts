import type Stripe from "stripe";
import { missing } from "../api/errors.ts";
import { addRow, bisect, fileUnder, rowsWith } from "./catalog.ts";
import type { Kind, Objects, State, Tables, Task } from "./state.ts";

export const minuteSeconds = 60;
export const hourSeconds = 60 * minuteSeconds;
export const daySeconds = 24 * hourSeconds;

/** The state at one instant. Every rule is a synchronous function of this, so none sees another half done. */
export interface World {
  state: State;
  /** Unix seconds. */
  now: number;
  livemode: boolean;
  seed: string;
  /** Where the simulator's own pages are served. */
  origin: string;
  /** The API request that is being executed, if any. */
  request?: Stripe.Event.Request;
  /** The connected account whose balance, payouts and events are meant, if not the platform's. */
  account?: string;
  /** Nothing that happens makes an event. */
  silent?: boolean;
}

/** Runs a rule at the present time, after whatever fell due before it. */
export type Act = <Result>(rule: (world: World) => Result) => Result;

/** The world as the platform sees it, whoever was acting. */
export const platformOf = (world: World): World => ({ ...world, account: undefined });

export function table<K extends Kind>(world: World, kind: K): Record<string, Objects[K]> {
  const own: Partial<Tables> | undefined = world.account ? world.state.connected[world.account] : undefined;
  return own?.[kind] ?? world.state.objects[kind];
}

export function find<K extends Kind>(world: World, kind: K, id: string): Objects[K] | undefined {
  const objects = table(world, kind);
  return Object.hasOwn(objects, id) ? objects[id] : undefined;
}

/** Finds an object or refuses as Stripe does. `param` names the parameter that held the id, if the path did not. */
export function get<K extends Kind>(world: World, kind: K, id: string, param?: string): Objects[K] {
  const object = find(world, kind, id);
  if (!object) throw missing(kind, id, param);
  return object;
}

/** Follows a reference. Stored objects hold ids, although the SDK's types also allow the expanded form. */
export function follow<K extends Kind>(world: World, kind: K, reference: unknown): Objects[K] | undefined {
  return typeof reference === "string" ? get(world, kind, reference) : undefined;
}

/** Follows a reference that cannot be null. */
export function linked<K extends Kind>(world: World, kind: K, reference: unknown): Objects[K] {
  return get(world, kind, String(reference));
}

export type Field<K extends Kind> = keyof Objects[K] & string;

/** Oldest first, by a look-up. The field must be one that never changes, or is set once by `link`. */
export function where<K extends Kind>(world: World, kind: K, field: Field<K>, value: string): readonly Objects[K][] {
  return rowsWith(table(world, kind), field, value);
}

/** Sets a reference that was null, so that `where` finds the object by it. */
export function link<K extends Kind>(world: World, kind: K, object: Objects[K], field: Field<K>, id: string): void {
  Object.assign(object, { [field]: id });
  fileUnder(table(world, kind), object, field);
}

export type Records = { [K in Kind]: Objects[K][] };

export function records(world: World): Records {
  const kinds = Object.keys(world.state.objects) as Kind[];
  return Object.fromEntries(kinds.map((kind) => [kind, all(world, kind)])) as Records;
}

/** In order of insertion. */
export function all<K extends Kind>(world: World, kind: K): Objects[K][] {
  return Object.values(table(world, kind));
}

export function insert<K extends Kind>(world: World, kind: K, object: Objects[K]): Objects[K] {
  addRow(table(world, kind), object);
  return object;
}

export function schedule({ state, account }: World, task: Task): void {
  state.agenda.splice(
    bisect(state.agenda, ({ at }) => at > task.at),
    0,
    { ...task, account },
  );
}
