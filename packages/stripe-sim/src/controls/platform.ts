import { configure, settingsChanges } from "../settings/settings.ts";
import { control } from "./control.ts";

export const platformControls = {
  /** Changes the account's settings that are given, and returns them all. */
  configure: control(configure, {}, settingsChanges.shape),
};
