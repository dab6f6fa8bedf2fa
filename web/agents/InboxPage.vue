<script setup lang="ts">
import { computed } from "vue";
import EmptyState from "../parts/EmptyState.vue";
import ErrorNote from "../parts/ErrorNote.vue";
import PendingOf from "./PendingOf.vue";
import { roster } from "./roster.ts";

const { data, error, reload } = roster;
const asking = computed(() => data.value?.agents.filter(({ pending_escalations }) => pending_escalations > 0));
reload();
</script>

<template>
  <header>
    <h1>Approvals</h1>
    <p class="dim">What your agents may not decide alone.</p>
  </header>
  <ErrorNote :error="error" />
  <PendingOf v-for="{ name } in asking" :key="name" :name="name" />
  <div v-if="asking?.length === 0" class="card">
    <EmptyState icon="approvals" title="Nothing waits for you">
      When an agent wants to change a file or run a command, it asks here.
    </EmptyState>
  </div>
</template>
