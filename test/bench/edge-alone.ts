// The public port of `serve`, in a process of its own, with a core that answers at once as that of `inbox` does.
import { mountEdge } from "@moneyspine/cli/edge/mount";
import { readEdgeSettings } from "@moneyspine/cli/edge/settings";
import { coreSettings, readSettings } from "@moneyspine/core";

const settings = readEdgeSettings(process.env, readSettings(coreSettings, process.env));
if (!settings) throw new Error("EDGE_PORT is not set");
const edge = await mountEdge(settings, () => new Response('{"duplicate":false,"outcome":"foreign"}'), process.stdout);
console.log(JSON.stringify({ edge_url: edge.url }));
