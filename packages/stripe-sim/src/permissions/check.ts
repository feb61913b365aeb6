import { ApiError, errorAnswer } from "../api/errors.ts";
import { findRoute } from "../api/routes.ts";
import { isV2 } from "../api/v2.ts";
import type { Answer } from "../world/state.ts";
import type { World } from "../world/world.ts";
import { dashboardNames, withoutPrefix, type Permission } from "./names.ts";
import { neededBy } from "./needs.ts";

const readOf = (name: string) => name.replace(/_write$/, "_read");

/** Whether denying the one permission takes the other away. A key that can write something can also read it. */
const covers = (denied: Permission, needed: Permission) =>
  [withoutPrefix(needed), readOf(withoutPrefix(needed))].includes(withoutPrefix(denied));

export function denyPermissions({ state: { settings } }: World, permissions: Permission[]): void {
  settings.deniedPermissions = [...new Set([...settings.deniedPermissions, ...permissions])];
}

/** Without a list, grants them all. */
export function grantPermissions({ state: { settings } }: World, permissions?: Permission[]): void {
  const granted = permissions ?? settings.deniedPermissions;
  settings.deniedPermissions = settings.deniedPermissions.filter(
    (denied) => !granted.some((one) => covers(denied, one)),
  );
}

/** The answer to a request that the key may not make, or undefined for one that it may. */
export function refuseUnpermitted(
  { state }: World,
  secretKey: string,
  { method, path, params }: { method: string; path: string; params: Record<string, unknown> },
): Answer | undefined {
  const denied = state.settings.deniedPermissions;
  const found = denied.length > 0 && findRoute(method, path);
  const lacking = found && neededBy(found.route, params.expand).find((name) => denied.some((one) => covers(one, name)));
  if (!lacking) return undefined;
  const key = `${secretKey.slice(0, 8)}...${secretKey.slice(-4)}`;
  const label = `${dashboardNames[lacking]} ${lacking.endsWith("_write") ? "Write" : "Read"}`;
  const message = `Permission denied. The provided key '${key}' does not have the required permissions for this endpoint on account '${state.accountId}'. Enabling ${label} ('${lacking}') permissions on this key would allow this request to continue.`;
  return errorAnswer(new ApiError(403, message, { code: isV2(path) ? "forbidden" : "more_permissions_required" }));
}
