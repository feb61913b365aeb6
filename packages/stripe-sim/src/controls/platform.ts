import { generateHistory, historyOptions } from "../history/generate.ts";
import { denyPermissions, grantPermissions } from "../permissions/check.ts";
import { permissions } from "../permissions/names.ts";
import { configure, settingsChanges } from "../settings/configure.ts";
import { control } from "./control.ts";

export const platformControls = {
  /** Changes the account's settings that are given, and returns them all. */
  configure: control(configure, {}, settingsChanges.shape),
  /** Takes permissions away from the API key. Without the one to read something, it cannot write that either. */
  denyPermissions: control(denyPermissions, { permissions }),
  /** Gives these permissions back, or all of them. */
  grantPermissions: control(grantPermissions, { permissions: permissions.optional() }),
  /** Fills an account that has moved no money with another integration's past, some leaks included. There are no events. */
  generateHistory: control(generateHistory, {}, historyOptions),
};
