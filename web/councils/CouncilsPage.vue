<script setup lang="ts">
import { ref } from "vue";
import type { OutputOf } from "../lib/api.ts";
import { useResource } from "../lib/state.ts";
import { shortRef, when } from "../lib/words.ts";
import EmptyState from "../parts/EmptyState.vue";
import ErrorNote from "../parts/ErrorNote.vue";
import AgreementDots from "./AgreementDots.vue";
import AskForm from "./AskForm.vue";

const PAGE = 20;
const MOST = 1000;

const query = ref("");
const dissent = ref(false);
const limit = ref(PAGE);
const { data, error } = useResource<OutputOf<"history.search">>(
  () => `councils?limit=${limit.value}&dissent=${dissent.value}&query=${encodeURIComponent(query.value)}`,
);
</script>

<template>
  <header>
    <h1>Councils</h1>
    <p class="dim">Several models answer blind and vote as equals. You get the answer, the dissent and a receipt.</p>
  </header>
  <AskForm />
  <section class="stack">
    <div class="row">
      <h2 class="grow">History</h2>
      <label class="check"><input v-model="dissent" type="checkbox" />With dissent</label>
      <input v-model.trim="query" class="search" type="search" aria-label="Search the history" placeholder="Search" />
    </div>
    <ErrorNote :error="error" />
    <div v-if="data" class="card list">
      <a v-for="held in data.councils" :key="held.receipt_ref" :href="`#/councils/${shortRef(held.receipt_ref)}`">
        <span class="grow">
          <b class="clip">{{ held.question }}</b>
          <span class="clip dim">{{ held.answer ?? "No answer" }}</span>
        </span>
        <span class="aside">
          <AgreementDots v-if="held.agreement" :agreement="held.agreement" counted />
          <small class="dim">{{ when(held.held_at_utc) }}</small>
        </span>
      </a>
      <template v-if="data.councils.length === 0">
        <EmptyState v-if="query || dissent" icon="councils" title="Nothing matches">Try fewer words.</EmptyState>
        <EmptyState v-else icon="councils" title="No Council has sat yet">
          Ask a question above. Those you ask in the terminal show here too.
        </EmptyState>
      </template>
    </div>
    <button v-if="data?.more && limit < MOST" type="button" @click="limit += PAGE">Show more</button>
  </section>
</template>

<style scoped>
.search {
  width: 14rem;
}
@media (width < 34rem) {
  .search {
    width: 100%;
  }
}
</style>
