import { listRoute, retrieveRoute } from "../api/route.ts";

export const disputeRoutes = [retrieveRoute("dispute"), listRoute("dispute", ["charge", "payment_intent"])];
