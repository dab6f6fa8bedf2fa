<script setup lang="ts">
import type { CouncilView } from "../../src/fronts/bridge/record-view.ts";

defineProps<{ sayings: CouncilView["reasons"]; tone?: "good" | "warn"; withChoice?: boolean }>();
</script>

<template>
  <div v-for="({ member_id, choice, text }, index) in sayings" :key="index" class="saying" :class="tone">
    <b>{{ member_id }}</b>
    <span v-if="withChoice && choice" class="dim"> → {{ choice }}</span>
    <p class="text">{{ text || "No reason was given." }}</p>
  </div>
</template>

<style scoped>
.saying {
  padding-left: 0.8rem;
  border-left: 3px solid var(--tone, var(--line));
}
</style>
