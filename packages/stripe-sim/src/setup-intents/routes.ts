import { retrieveRoute } from "../api/route.ts";

export const setupIntentRoutes = [retrieveRoute("setup_intent")];
