<script setup lang="ts">
import type { AgentStatus } from "./roster.ts";

const JOB_WORDS = { open: "open", closed_full: "done", closed_partial: "closed unfinished" };
const JOB_TONES = { open: "info", closed_full: "good", closed_partial: "warn" };
const ITEM_TONES = { open: "", passed: "good", deferred: "warn" };

defineProps<{ jobs: AgentStatus["jobs"] }>();
</script>

<template>
  <section v-for="job in jobs" :key="job.id" class="card stack">
    <div class="row">
      <h2 class="grow">{{ job.title }}</h2>
      <span class="pill" :class="JOB_TONES[job.status]">{{ JOB_WORDS[job.status] }}</span>
    </div>
    <p v-if="job.body" class="text dim">{{ job.body }}</p>
    <ul class="stack">
      <li v-for="item in job.items" :key="item.id">
        <span class="pill" :class="ITEM_TONES[item.state]">{{ item.state }}</span>
        <div>
          <p>{{ item.description }}</p>
          <small class="dim">{{ item.state === "deferred" ? item.defer_reason : `Passes when ${item.passes_when}.` }}</small>
        </div>
      </li>
    </ul>
  </section>
</template>

<style scoped>
li {
  display: grid;
  grid-template-columns: 4.6rem minmax(0, 1fr);
  place-items: start;
}
</style>
