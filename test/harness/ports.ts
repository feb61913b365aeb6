import { randomInt } from "node:crypto";
import { assertPortsFree, portsFrom } from "@moneyspine/cli/stack/plan";

/** The first of ten loopback ports that are free, below the range that the kernel hands out by itself. */
export async function freePorts(): Promise<number> {
  for (let tries = 1; ; tries++) {
    const first = randomInt(1500, 3200) * 10;
    try {
      await assertPortsFree(portsFrom(first));
      return first;
    } catch (error) {
      if (tries === 20) throw error;
    }
  }
}
