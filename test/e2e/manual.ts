import { readFileSync } from "node:fs";
import { join } from "node:path";
import { rootDirectory } from "@moneyspine/cli/paths";

export const readDoc = (name: string) => readFileSync(join(rootDirectory, "docs", `${name}.md`), "utf8");

/** The event types that the deployment page says to give an endpoint. */
export function documentedEventTypes(endpoint: "account" | "connected"): string[] {
  const [, list = ""] = new RegExp(`\`\`\`text ${endpoint}\n([^\`]+)`).exec(readDoc("deployment")) ?? [];
  return list.trim().split(/\s+/);
}
