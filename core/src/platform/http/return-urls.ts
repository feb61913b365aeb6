import { Refusal } from "@moneyspine/contract";
import type { Settings } from "../config/settings.ts";

export function assertReturnUrls(settings: Settings, urls: Record<string, string | undefined>): void {
  for (const [field, url] of Object.entries(urls)) {
    if (url !== undefined && !settings.RETURN_URL_ORIGINS.includes(new URL(url).origin)) {
      throw Refusal.ofField("return_url_not_allowed", field, "is not at one of the RETURN_URL_ORIGINS");
    }
  }
}
