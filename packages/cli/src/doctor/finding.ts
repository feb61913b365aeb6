import { describeError } from "@moneyspine/core";

export const checkNames = [
  "settings",
  "database",
  "durability",
  "core_role",
  "migrations",
  "stripe_account",
  "stripe_permissions",
  "payout_schedule",
  "encryption_key",
  "stripe_endpoint",
  "worker",
  "worker_to_core",
  "worker_to_database",
  "worker_role",
  "stripe_deliveries",
  "inbox",
  "jobs",
  "fulfilment",
  "notices",
  "maintenance",
] as const;
export type CheckName = (typeof checkNames)[number];

/** A fault always comes with its remedy. A check is skipped only after one that it depends on has failed. */
export type Finding =
  | { status: "ok" | "skipped"; detail: string; remedy: null }
  | { status: "warning" | "failed"; detail: string; remedy: string };

export const ok = (detail: string): Finding => ({ status: "ok", detail, remedy: null });
export const warning = (detail: string, remedy: string): Finding => ({ status: "warning", detail, remedy });
export const failed = (detail: string, remedy: string): Finding => ({ status: "failed", detail, remedy });

/** Runs one check and notes its finding. Says whether those that depend on it can go on. */
export type RunCheck = (name: CheckName, check: () => Finding | Promise<Finding>) => Promise<boolean>;

export function newReport() {
  const findings = new Map<CheckName, Finding>();
  const run: RunCheck = async (name, check) => {
    const finding = await Promise.resolve()
      .then(check)
      .catch((error: unknown) =>
        failed(`It could not be checked: ${describeError(error)}`, "Mend the faults above, and run this again."),
      );
    findings.set(name, finding);
    return finding.status !== "failed";
  };
  const finish = () => {
    const skipped: Finding = { status: "skipped", detail: "It depends on a check that failed.", remedy: null };
    const checks = checkNames.map((name) => ({ name, ...(findings.get(name) ?? skipped) }));
    return { healthy: checks.every(({ status }) => status === "ok" || status === "warning"), checks };
  };
  return { run, finish };
}
