<script setup lang="ts">
import type { Status } from "../../src/agent/status.ts";
import { spoken } from "../lib/words.ts";

const LOOKS: Partial<Record<Status, [words: string, tone: string]>> = {
  running: ["working", "good pulse"],
  paused_no_jobs: ["idle", "info"],
  paused_awaiting_operator: ["waiting for you", "warn"],
  crashed: ["crashed", "bad"],
};

defineProps<{ status: Status }>();
</script>

<template>
  <span class="pill" :class="LOOKS[status]?.[1]">{{ LOOKS[status]?.[0] ?? spoken(status) }}</span>
</template>
