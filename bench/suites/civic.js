// A citizen's history must not slow a change, and a Trap Base incident must cost little more than a start.
import { execFileSync } from "node:child_process";
import { bareNodeMs, cleanEnv, medianMs, NEXUS, report, startRpc, tempDir } from "../measure.js";

const home = tempDir();
const rpc = startRpc(home);
await rpc.call("citizen.begin", { citizen_id: "Ada", model_id: "m" });
const { template } = await rpc.call("citizen.exam.template", { citizen_id: "Ada" });
const sit = () => rpc.call("citizen.exam.submit", { citizen_id: "Ada", source: template });
const write = await medianMs(200, (n) => rpc.call("world.create", { object_type: "note", payload: { n } }));
const early = await medianMs(200, sit);
report("grade and store an exam", early, "ms", { base: write, of: "a durable write" });
await medianMs(3000, sit);
report("the same after 3,000 attempts", await medianMs(200, sit), "ms", { base: early, of: "at first", target: 1.5 });
await rpc.stop();

const demo = () => execFileSync(NEXUS, ["trap", "demo", "--fake-subject"], { env: cleanEnv(home) });
report("trap demo, scripted subject", await medianMs(9, demo), "ms", { base: await bareNodeMs(), of: "bare Node" });
