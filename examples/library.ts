import { NexusError, openNexus } from "nexus-council";

const nexus = openNexus();
try {
  const run = nexus.ask("Who was on call?", {
    files: ["examples/incident-report.md"],
    signal: AbortSignal.timeout(60_000),
  });
  for await (const event of run) {
    if (event.type === "seat") console.error(event.member_id, event.state);
  }
  const { result, receipt_ref } = await run;
  console.log(result.answer, `${result.agreement.for} of ${result.agreement.of}`);

  const { text, fingerprint } = await nexus.export(receipt_ref);
  console.log((await nexus.verify({ text, key: fingerprint })).status);
} catch (error) {
  if (!(error instanceof NexusError)) throw error;
  console.error(error.code, error.message);
} finally {
  await nexus.close();
}
