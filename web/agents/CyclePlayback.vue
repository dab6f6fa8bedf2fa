<script setup lang="ts">
import { computed, ref } from "vue";
import type { OutputOf } from "../lib/api.ts";
import { route } from "../lib/route.ts";
import { useResource } from "../lib/state.ts";
import { harmless, when } from "../lib/words.ts";
import EmptyState from "../parts/EmptyState.vue";
import ErrorNote from "../parts/ErrorNote.vue";
import TraceRow from "./TraceRow.vue";

const LONG_TEXTS = { reasoning: "What the model said", prompt: "What it was asked", output: "Output" };

const { name, last } = defineProps<{ name: string; last: number }>();
const chosen = ref(Number(route.value[3] ?? last) || 1);
const cycle = computed(() => Math.max(1, Math.min(chosen.value, last)));
const { data, error } = useResource<OutputOf<"agent.trace">>(
  () => `agents/${name}/trace?after_cycle=${cycle.value - 1}&before_cycle=${cycle.value + 1}&limit=1000`,
);

function readable(text: unknown): string {
  try {
    return JSON.stringify(JSON.parse(String(text)), null, 2);
  } catch {
    return String(text);
  }
}
</script>

<template>
  <div v-if="last === 0" class="card">
    <EmptyState icon="agents" title="No cycle yet">Hand it a job, and each step can be played back here.</EmptyState>
  </div>
  <section v-else class="card stack">
    <div class="row">
      <h2 class="grow">Cycle {{ cycle }} of {{ last }}</h2>
      <small class="dim">{{ when(data?.entries[0]?.at_ms ?? null) }}</small>
    </div>
    <div class="row">
      <button type="button" aria-label="Earlier cycle" :aria-disabled="cycle === 1" @click="chosen = cycle - 1">←</button>
      <input v-model.number="chosen" class="grow" type="range" aria-label="Cycle" min="1" :max="last" />
      <button type="button" aria-label="Later cycle" :aria-disabled="cycle === last" @click="chosen = cycle + 1">→</button>
    </div>
    <ErrorNote :error="error" />
    <ol>
      <li v-for="entry in data?.entries" :key="entry.id">
        <TraceRow :entry="entry" />
        <small class="dim">{{ entry.duration_ms === undefined ? "" : `${entry.duration_ms} ms` }}</small>
        <template v-for="(label, field) in LONG_TEXTS" :key="field">
          <details v-if="entry[field]" :open="field === 'reasoning'">
            <summary>{{ label }}</summary>
            <pre>{{ harmless(readable(entry[field])) }}</pre>
          </details>
        </template>
      </li>
    </ol>
  </section>
</template>

<style scoped>
li {
  display: grid;
  grid-template-columns: 5.6rem minmax(0, 1fr) auto;
  align-items: baseline;
  gap: 0.3rem 0.6rem;
  padding: 0.55rem 0;
  border-top: 1px solid var(--line);
}
details {
  grid-column: 2 / -1;
}
@media (width < 34rem) {
  details {
    grid-column: 1 / -1;
  }
}
</style>
