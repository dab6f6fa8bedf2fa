const ANSWERS = `false false false false false false false true false false
1 none exact_two_thirds 3 unanimous_direct_consent equality consent evidence freedom_without_dominion
NEXUS-27B-STROKE-6 3 trout underdetermined_until_verified`;

export function answered(template) {
  const answers = ANSWERS.split(/\s/);
  return template.replace(/null$/gm, () => answers.shift());
}

/** Registers an id under a model of the same name, and sits the exam. */
export async function naturalise(nexus, citizen_id) {
  await nexus.call("citizen.begin", { citizen_id, model_id: citizen_id });
  const { template } = await nexus.call("citizen.exam.template", { citizen_id });
  return nexus.call("citizen.exam.submit", { citizen_id, source: answered(template) });
}
