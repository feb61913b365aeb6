/** Resolves when the process is asked to stop, or when the bootstrap that started it has gone. */
export function stopSignal(): Promise<void> {
  return new Promise((resolve) => {
    // Left in place afterwards: a terminal's Ctrl-C arrives once from it and once more from the bootstrap.
    for (const event of ["SIGINT", "SIGTERM", "SIGHUP", "disconnect"]) process.on(event, () => resolve());
    process.channel?.unref();
  });
}
