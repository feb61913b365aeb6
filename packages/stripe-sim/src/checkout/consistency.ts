import { invalid } from "../api/errors.ts";
import type { SessionParams } from "./params.ts";

const modesOf: Partial<Record<keyof SessionParams, SessionParams["mode"][]>> = {
  currency: ["setup"],
  customer_creation: ["payment", "setup"],
  invoice_creation: ["payment"],
  line_items: ["payment", "subscription"],
  payment_intent_data: ["payment"],
  setup_intent_data: ["setup"],
  subscription_data: ["subscription"],
};

/** Refuses parameters that do not go with each other, or with the mode. */
export function assertConsistent(params: SessionParams): void {
  for (const [name, modes] of Object.entries(modesOf)) {
    if (name in params && !modes.includes(params.mode))
      throw invalid(`You cannot pass ${name} in ${params.mode} mode.`, name);
  }
  const isSetup = params.mode === "setup";
  if (isSetup ? !params.currency && !params.allowed_payment_method_types : !params.line_items) {
    const name = isSetup ? "currency" : "line_items";
    throw invalid(`Missing required param: ${name}.`, name, "parameter_missing");
  }
  for (const name of ["customer_email", "customer_creation"] as const) {
    if (params.customer && params[name]) {
      throw invalid(`You may only specify one of customer and ${name}.`, "customer", "parameters_exclusive");
    }
  }
  if (params.custom_text?.terms_of_service_acceptance && params.consent_collection?.terms_of_service !== "required") {
    const param = "custom_text[terms_of_service_acceptance]";
    throw invalid(`${param} needs consent_collection[terms_of_service] to be required.`, param);
  }
}
