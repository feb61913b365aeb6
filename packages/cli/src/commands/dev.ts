import { join, resolve } from "node:path";
import { InvalidArgumentError, type Command } from "commander";
import { giveTour } from "../demo/tour.ts";
import { fields } from "../output.ts";
import { writePrivateJson } from "../stack/data.ts";
import { freePorts, sandboxFrom } from "../stack/plan.ts";
import { startStack, type Stack } from "../stack/stack.ts";
import { answer, dataDirectory, wantsJson } from "./invocation.ts";
import { stopSignal } from "./stop-signal.ts";

function parsePort(written: string): number | "any" {
  if (written === "any") return written;
  const port = /^\d+$/.test(written) ? Number(written) : 0;
  if (port < 1024 || port > 65_526)
    throw new InvalidArgumentError("It must be a whole number from 1024 to 65526, or any.");
  return port;
}

export function addDevCommand(program: Command): void {
  const command = program
    .command("dev")
    .description("run the whole stack on this machine, with a demo shop and a simulated Stripe")
    .option("--port <number>", "the first of ten loopback ports to use, or `any`", parsePort, 8780)
    .option("--bare", "leave out the demo shop, its catalogue and the tour")
    .option("--exit", "stop after the tour");

  command.action(async (options: { port: number | "any"; bare?: boolean; exit?: boolean }) => {
    const stopping = stopSignal();
    // A database belongs to one Stripe account, so the sandbox cannot share the simulator's folder.
    const directory = resolve(
      dataDirectory(command) ?? (sandboxFrom(process.env) ? ".moneyspine-sandbox" : ".moneyspine"),
    );
    const say = (text: string) => (wantsJson(command) ? console.error(text) : console.log(text));
    const stops: (() => void | Promise<void>)[] = [];
    try {
      say(`Starting Moneyspine, with its data in ${directory}`);
      const stack = await startStack({
        directory,
        firstPort: options.port === "any" ? await freePorts() : options.port,
        bare: options.bare,
        environment: process.env,
        onStarted: (stop) => stops.push(stop),
      });
      if (stack.isNew && stack.hasShop && stack.simulator) await giveTour(stack.addresses, stack.simulator, say);

      writePrivateJson(join(directory, "stack.json"), stack.addresses);
      answer(command, stack.addresses, options.exit ? "\nThe stack ran and is stopping." : welcome(stack, directory));
      if (!options.exit) await stopping;
    } finally {
      for (const stop of stops.toReversed()) await stop();
    }
  });
}

function welcome({ addresses, simulator, hasShop }: Stack, directory: string): string {
  const places = fields({
    ...(hasShop && { "Demo shop": addresses.shopUrl }),
    "Console (works once)": addresses.consoleUrl,
    "Core API": `${addresses.coreUrl}/openapi.json`,
    "Stripe's webhooks": `${addresses.edgeUrl}/webhooks/stripe`,
    [simulator ? "Stripe simulator" : "Stripe sandbox"]: addresses.stripeUrl,
    "Keys and addresses": join(directory, "stack.json"),
    Log: join(directory, "stack.log"),
  });
  return `\n${places}\n\nReady. Ctrl-C stops it, and the data stays.`;
}
