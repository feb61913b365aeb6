import { ApiProblem } from "@moneyspine/client";
import type { Endpoint } from "@moneyspine/contract/api";
import { isOutage } from "@moneyspine/core";
import { z } from "zod";
import { apiCaller, type Sending } from "../api-caller.ts";
import type { Dice } from "./dice.ts";
import type { Machine } from "./machine.ts";
import type { Actor, World } from "./world.ts";

export type Step = (actor: Actor) => Promise<unknown>;

/** Steps by name, each with how often it is taken. */
export type Steps = Record<string, [weight: number, step: Step]>;

/** Ends a step that has nothing to act on, or whose core has crashed. */
export class Pointless extends Error {
  override name = "Pointless";
}

export const customers = ["c1", "c2", "c3", "c4"];

export function actorOn(world: World, machine: Machine, dice: Dice, focus: number): Actor {
  return {
    world,
    machine,
    dice,
    customer: customers[focus % customers.length] ?? "",
    choose(items) {
      const among = focus % 3 === 0 ? items.length : Math.min(items.length, 4);
      const item = items.at(-1 - (Math.floor(focus / 12) % among));
      if (item === undefined) throw new Pointless("nothing to act on");
      return item;
    },
    note: (line) => void world.trace.push(`  core ${world.machines.indexOf(machine) + 1}: ${line}`),
  };
}

/** One row of a query whose first column gives the order. */
export const chooseRow = async <Column extends string = "id">(
  { world, choose }: Actor,
  query: string,
  values?: unknown[],
) => choose(await world.sql<Record<Column, string>>(`${query} ORDER BY 1`, values));

/** Calls the API as a careful shop does: under a key, and again later if no answer comes. */
export function call<E extends Endpoint>(
  actor: Actor,
  endpoint: E,
  sending: Sending<E> = {},
): Promise<z.input<E["response"]>> {
  const { world } = actor;
  const idempotencyKey = actor.dice.bytes(8).toString("hex");
  world.outside.keysByRoute.set(endpoint.name, (world.outside.keysByRoute.get(endpoint.name) ?? 0) + 1);

  let firstAnswer: string | undefined;

  async function send({ machine, dice, note }: Actor, isRepeat: boolean) {
    const sendAgain = () => world.unanswered.push((later) => send(later, true));
    const asked = `${endpoint.name}${isRepeat ? " again" : ""} ${JSON.stringify({ ...sending.params, ...(sending.body as object) })}`;
    try {
      const answer = await apiCaller(
        "http://core",
        world.apiKey,
        machine.core.app.fetch,
      )(endpoint, { ...sending, idempotencyKey });
      note(`${asked} -> ${JSON.stringify(answer, ["id", "state"])}`);
      firstAnswer ??= JSON.stringify(answer, ["id"]);
      if (firstAnswer !== JSON.stringify(answer, ["id"])) world.complain(`${asked} did not give ${firstAnswer} again`);
      if (endpoint.method === "post" && dice.chance(0.03)) sendAgain();
      return answer;
    } catch (error) {
      if (!(error instanceof ApiProblem)) throw error;
      note(`${asked} -> ${machine.hasCrashed() ? "no answer" : error.code}`);
      if (error.status >= 500 && error.code !== "maintenance") sendAgain();
      throw error;
    }
  }
  return send(actor, false);
}

/** Takes a step. That the core or Stripe turns it down is an outcome like any other. */
export async function attempt(actor: Actor, step: Step): Promise<void> {
  try {
    await step(actor);
  } catch (error) {
    const isRefusal =
      error instanceof Pointless ||
      error instanceof ApiProblem ||
      (error instanceof Error && error.name === "ApiError");
    if (!isRefusal && !actor.machine.hasCrashed() && !isOutage(error)) throw error;
  }
}
