export { freePorts } from "@moneyspine/cli/stack/plan";
