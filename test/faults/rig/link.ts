import { once } from "node:events";
import { connect, createServer, type AddressInfo, type Socket } from "node:net";
import { onTestFinished } from "vitest";

/** A way to a server on loopback that a test can damage. It ends with the test. */
export async function startLink(serverUrl: string) {
  const sockets = new Set<Socket>();
  let fateOf: (sent: string) => "answered" | "cut" | "hung" = () => "answered";

  const server = createServer({ noDelay: true }, (near) => {
    const far = connect({ host: "127.0.0.1", port: Number(new URL(serverUrl).port), noDelay: true });
    let fate: ReturnType<typeof fateOf> = "answered";
    near.on("data", (sent) => {
      if (fate === "answered") fate = fateOf(sent.toString("latin1"));
      far.write(sent);
    });
    far.on("data", (answer) => {
      if (fate === "answered") near.write(answer);
      if (fate === "cut") near.resetAndDestroy();
    });
    near.on("close", () => far.destroy());
    far.on("close", () => fate === "hung" || near.end());
    for (const socket of [near, far]) socket.on("error", () => {});
    sockets.add(near.on("close", () => sockets.delete(near)));
  });
  await once(server.listen(0, "127.0.0.1"), "listening");
  const cutAll = () => sockets.forEach((socket) => socket.destroy());
  onTestFinished(() => {
    server.close();
    cutAll();
  });

  const url = new URL(serverUrl);
  url.port = String((server.address() as AddressInfo).port);
  return {
    url: url.href.replace(/\/$/, ""),
    cutAll,
    /** What is sent always arrives. This decides whether its answer comes back, is cut off, or never comes. */
    decide: (rule: typeof fateOf) => void (fateOf = rule),
  };
}
