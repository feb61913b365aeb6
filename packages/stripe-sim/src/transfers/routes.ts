import { z } from "zod";
import { pageParams } from "../api/paging.ts";
import { changedMetadata, metadataChanges } from "../api/params.ts";
import { listRoute, retrieveRoute, route } from "../api/route.ts";
import { emit, snapshot } from "../events/emit.ts";
import { get } from "../world/world.ts";
import { createTransfer, transferParams } from "./create.ts";
import { createReversal, listReversals, reversalParams } from "./reverse.ts";

const reversals = "/v1/transfers/:id/reversals";

export const transferRoutes = [
  route({ method: "POST", path: "/v1/transfers", params: transferParams, returns: "transfer", run: createTransfer }),
  retrieveRoute("transfer"),
  listRoute("transfer", ["transfer_group", "destination"]),
  route({
    method: "POST",
    path: "/v1/transfers/:id",
    params: z.strictObject({ metadata: metadataChanges.optional() }),
    returns: "transfer",
    run(world, params, id) {
      const transfer = get(world, "transfer", id);
      const changes = snapshot(transfer);
      transfer.metadata = changedMetadata(transfer.metadata, params.metadata);
      const previous = changes();
      if (previous) emit(world, "transfer.updated", transfer, previous);
      return transfer;
    },
  }),
  route({ method: "POST", path: reversals, params: reversalParams, returns: "transfer_reversal", run: createReversal }),
  route({
    method: "GET",
    path: reversals,
    params: pageParams,
    returns: { listOf: "transfer_reversal" },
    run: listReversals,
  }),
];
