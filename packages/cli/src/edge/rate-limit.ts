const maxKeys = 100_000;

/**
 * Counts each key's calls in the current minute, in this process, as Cloudflare's binding does in one location.
 * A flood of keys restarts the count early, which bounds memory and locks no buyer out.
 */
export function rateLimit(perMinute: number, nowMilliseconds = Date.now) {
  const counts = new Map<string, number>();
  let countedMinute = 0;
  return {
    async limit({ key }: { key: string }): Promise<{ success: boolean }> {
      const minute = Math.floor(nowMilliseconds() / 60_000);
      if (minute !== countedMinute || counts.size >= maxKeys) counts.clear();
      countedMinute = minute;
      const count = (counts.get(key) ?? 0) + 1;
      counts.set(key, count);
      return { success: count <= perMinute };
    },
  };
}
