<script setup lang="ts">
import type { OutputOf } from "../lib/api.ts";
import { useResource } from "../lib/state.ts";
import ErrorNote from "../parts/ErrorNote.vue";
import EscalationCard from "./EscalationCard.vue";

const { name } = defineProps<{ name: string }>();
const { data, error, reload } = useResource<OutputOf<"agent.escalations">>(() => `agents/${name}/escalations`, 2000);
</script>

<template>
  <ErrorNote :error="error" />
  <EscalationCard v-for="each in data?.escalations" :key="each.id" :name="name" :escalation="each" @decided="reload" />
</template>
