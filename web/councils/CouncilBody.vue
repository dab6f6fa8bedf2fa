<script setup lang="ts">
import type { CouncilView } from "../../src/fronts/bridge/record-view.ts";
import type { PastCouncil } from "../../src/history/record.ts";
import AgreementDots from "./AgreementDots.vue";
import SeatSayings from "./SeatSayings.vue";
import VoteGrid from "./VoteGrid.vue";

defineProps<{ council: PastCouncil; view: CouncilView }>();
</script>

<template>
  <header class="stack">
    <p class="text question">{{ council.question }}</p>
    <small v-if="council.options.length > 0" class="dim">Options: {{ council.options.join(" · ") }}</small>
    <h1 class="text">{{ view.headline }}</h1>
    <p class="row"><AgreementDots :agreement="council.result.agreement" />{{ view.firmness }}</p>
  </header>
  <p v-if="view.notes.length > 0" class="notice info text">{{ view.notes.join("\n") }}</p>
  <VoteGrid :view="view" />
  <div class="columns">
    <section v-if="view.reasons.length > 0" class="card stack">
      <h2>Reasons</h2>
      <SeatSayings :sayings="view.reasons" tone="good" />
    </section>
    <section v-if="view.dissent.length > 0" class="card stack">
      <h2>{{ council.result.answer === null ? "Positions" : "Dissent" }}</h2>
      <SeatSayings :sayings="view.dissent" tone="warn" with-choice />
    </section>
  </div>
  <section v-if="view.quotes.length > 0" class="card stack">
    <h2>Quotes</h2>
    <div v-for="{ quote, place, seats } in view.quotes" :key="quote">
      <p class="text">“{{ quote }}”</p>
      <span class="pill" :class="place ? 'good' : 'bad'">{{ place ? `✓ ${place}` : "✗ not in the evidence" }}</span>
      <small class="dim"> quoted by {{ seats.join(", ") }}</small>
    </div>
  </section>
  <section class="card stack">
    <h2>Transcript</h2>
    <details v-for="{ name, sayings } in view.transcript" :key="name">
      <summary>{{ name }}</summary>
      <div class="stack"><SeatSayings :sayings="sayings" with-choice /></div>
    </details>
  </section>
</template>

<style scoped>
.question {
  color: var(--dim);
  font-size: 1.1rem;
}
header {
  gap: 0.4rem;
}
</style>
