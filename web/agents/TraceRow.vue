<script setup lang="ts">
import { computed } from "vue";
import type { TraceEntry } from "../../src/agent/store/trace.ts";
import { harmless, shortRef, spoken } from "../lib/words.ts";

const LABELS = ["event", "outcome", "action", "rule", "law"];
const TEXTS = ["input", "failed_reason", "reason", "detail", "was"];

const { entry } = defineProps<{ entry: TraceEntry }>();

const joined = (fields: string[]): string => harmless(fields.flatMap((field) => entry[field] || []).join(" "));
const summary = computed(() => joined(["output_summary"]).replaceAll("=", " ").replaceAll(";", " · "));
const tone = computed(() => {
  if (entry.result === "failed" || entry.outcome === "block") return "bad";
  if (entry.outcome === "escalate") return "warn";
  return { job: "good", operator: "info", council: "info" }[entry.kind as string];
});
</script>

<template>
  <span class="pill" :class="tone">{{ entry.phase ?? entry.kind }}</span>
  <span class="said">
    <b>{{ spoken(joined(LABELS)) }}</b>
    {{ summary }}
    <span :class="{ dim: summary }">{{ joined(TEXTS) || (summary ? "" : entry.result) }}</span>
    <a v-if="entry.receipt_ref" :href="`#/councils/${shortRef(String(entry.receipt_ref))}`">Open the Council</a>
  </span>
</template>

<style scoped>
.pill {
  justify-self: start;
}
</style>
