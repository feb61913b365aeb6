import { listRoute, retrieveRoute } from "../api/route.ts";

export const paymentIntentRoutes = [retrieveRoute("payment_intent"), listRoute("payment_intent", ["customer"])];
