import type { World } from "../world/world.ts";

/** The id by which connected accounts know the platform. */
export const applicationOf = ({ state }: World) => state.accountId.replace("acct_", "ca_");
