<script setup lang="ts">
import { computed, ref } from "vue";
import type { Escalation } from "../../src/agent/jobs/escalations.ts";
import { send } from "../lib/api.ts";
import { keepWarnings, useAction } from "../lib/state.ts";
import { harmless, when } from "../lib/words.ts";
import ErrorNote from "../parts/ErrorNote.vue";
import { roster } from "./roster.ts";

const { name, escalation } = defineProps<{ name: string; escalation: Escalation }>();
const emit = defineEmits<{ decided: [] }>();
const note = ref("");
const { busy, error, run } = useAction();

// In full, and with nothing that could reorder it: an approval runs exactly what is shown.
const lines = computed(() => {
  const { detail, subject } = escalation;
  const shown = detail || (subject.action ? `${subject.action} ${JSON.stringify(subject.input)}` : "");
  return shown ? harmless(shown).trimEnd().split("\n") : [];
});

const decide = (decision: string) =>
  run(async () => {
    keepWarnings(
      await send("POST", `agents/${name}/escalations/${escalation.id}/decide`, { decision, note: note.value }),
    );
    emit("decided");
    await roster.reload();
  });
</script>

<template>
  <section class="card stack">
    <div>
      <small class="dim">
        <a :href="`#/agents/${name}`">{{ name }}</a> asks, in cycle {{ escalation.cycle }} · {{ when(escalation.at_ms) }}
      </small>
      <h2 class="text">{{ harmless(escalation.reason) }}</h2>
    </div>
    <pre
      v-if="lines.length > 0"
    ><span v-for="(line, index) in lines" :key="index" :class="{ good: line[0] === '+', bad: line[0] === '-' }">{{ line }}</span></pre>
    <small class="dim">
      <template v-if="escalation.choices.approve"><b>Approve:</b> {{ escalation.choices.approve }}</template>
      <b> Reject:</b> {{ escalation.choices.reject }}
    </small>
    <ErrorNote :error="error" />
    <div class="row">
      <input v-model="note" aria-label="Note" placeholder="A note for the agent (optional)" />
      <button type="button" :aria-disabled="busy" @click="decide('reject')">Reject</button>
      <button v-if="escalation.choices.approve" type="button" class="primary" :aria-disabled="busy" @click="decide('approve')">
        Approve
      </button>
    </div>
  </section>
</template>

<style scoped>
section {
  border-color: var(--warn);
}
pre span {
  display: block;
  min-height: 1lh;
  background: var(--tone-soft);
  color: var(--tone);
}
input {
  flex: 1 1 16rem;
}
</style>
