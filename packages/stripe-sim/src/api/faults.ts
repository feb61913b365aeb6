/** Which API requests a fault or a hold applies to. */
export interface RequestPattern {
  method: string;
  /** A prefix of the path, or an expression to find in it. The query string is not part of the path. */
  path: string | RegExp;
}

export const faultNames = ["lose_reply", "error_after", "error_before", "rate_limit", "unauthorized"] as const;

/** A way for the next matching requests to go wrong. */
export interface Fault extends RequestPattern {
  /** Defaults to 1. The SDK's own retries count. */
  times?: number;
  as: (typeof faultNames)[number];
}

export interface HoldOptions extends RequestPattern {
  /** Before executing (the default), or after executing and before answering. */
  when?: "before" | "after";
}

/** A request stopped halfway. */
export interface Hold {
  /** Resolves once a request is being held. */
  reached: Promise<void>;
  release(this: void): void;
}

interface Target {
  method: string;
  path: string;
}

function matches({ method, path }: RequestPattern, target: Target): boolean {
  if (method.toUpperCase() !== target.method) return false;
  return typeof path === "string" ? target.path.startsWith(path) : target.path.search(path) >= 0;
}

function signal() {
  let resolve = () => {};
  const promise = new Promise<void>((settle) => (resolve = settle));
  return { promise, resolve };
}

export type Faults = ReturnType<typeof createFaults>;

/** Faults and holds belong to a test and not to the account, so they are not part of the saved state. */
export function createFaults() {
  let faults: Required<Fault>[] = [];
  const holds = new Set<Required<HoldOptions> & { taken: boolean; wait(): Promise<void>; release(): void }>();

  return {
    fail({ times = 1, ...fault }: Fault): void {
      faults.push({ ...fault, times });
    },

    clear(): void {
      faults = [];
    },

    hold({ when = "before", ...pattern }: HoldOptions): Hold {
      const reached = signal();
      const released = signal();
      const hold = {
        ...pattern,
        when,
        taken: false,
        wait() {
          reached.resolve();
          return released.promise;
        },
        release(this: void) {
          holds.delete(hold);
          released.resolve();
        },
      };
      holds.add(hold);
      return { reached: reached.promise, release: hold.release };
    },

    takeFault(target: Target): Fault["as"] | undefined {
      const fault = faults.find((candidate) => candidate.times > 0 && matches(candidate, target));
      if (fault) fault.times -= 1;
      return fault?.as;
    },

    takeHold(target: Target) {
      const hold = [...holds].find((candidate) => !candidate.taken && matches(candidate, target));
      if (hold) hold.taken = true;
      return hold;
    },
  };
}
