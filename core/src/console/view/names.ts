import { sellersKnownAs } from "../../marketplace/search.ts";
import type { Desk } from "../desk.ts";
import { address, idLink, link } from "./parts.ts";

/** Looks up these ids at once, and returns the function that links one: a seller by name, and anything else by its id. */
export async function namesFor({ db }: Desk, ids: readonly (string | null | undefined)[]) {
  const sellers = await sellersKnownAs(
    db,
    ids.flatMap((id) => id ?? []),
  );
  return (id: string | null | undefined) => {
    const seller = sellers.find((known) => known.id === id) ?? sellers.find((known) => known.externalId === id);
    return seller ? link(address(`/sellers/${seller.id}`), seller.name) : idLink(id ?? null);
  };
}
