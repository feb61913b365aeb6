import type { Migration } from "./files.ts";

export interface AppliedMigration {
  name: string;
  checksum: string;
  isAdditive: boolean;
}

const drifts = {
  missing: "is applied in this database, but this release has no such migration",
  edited: "was edited after it was applied",
  out_of_order: "is not applied, but a later migration is",
};

export interface MigrationStatus {
  name: string;
  /** `newer` is a later release's, and additive, so this release can run with it. */
  state: "applied" | "pending" | "newer" | keyof typeof drifts;
}

/** Compares the whole sets, by name and checksum. Looking only at the newest row would skip a migration merged late. */
export function compareHistory(files: readonly Migration[], applied: readonly AppliedMigration[]): MigrationStatus[] {
  const names = new Set([...files, ...applied].map(({ name }) => name));
  return [...names].toSorted().map((name) => {
    const file = files.find((candidate) => candidate.name === name);
    const row = applied.find((candidate) => candidate.name === name);
    if (!file) return { name, state: row?.isAdditive && files.every((own) => own.name < name) ? "newer" : "missing" };
    if (row) return { name, state: row.checksum === file.checksum ? "applied" : "edited" };
    return { name, state: applied.some((other) => other.name > name) ? "out_of_order" : "pending" };
  });
}

/** One sentence for each migration on which the files and the database disagree. */
export function describeDrift(statuses: readonly MigrationStatus[]): string[] {
  return statuses.flatMap(({ name, state }) =>
    state === "applied" || state === "pending" || state === "newer" ? [] : [`Migration ${name} ${drifts[state]}.`],
  );
}
