<script setup lang="ts">
import type { Turn } from "../../src/chat/sessions.ts";

defineProps<{ input: string; reply?: Pick<Turn, "output" | "sources" | "tool_calls"> }>();
</script>

<template>
  <p class="bubble mine text">{{ input }}</p>
  <div v-if="reply" class="bubble stack">
    <!-- Columns that are set with spaces need a fixed width. -->
    <p class="text" :class="{ mono: /\S {3}/.test(reply.output) }">{{ reply.output }}</p>
    <div v-if="reply.sources.length + reply.tool_calls.length > 0" class="row">
      <span v-for="({ name, line, quote }, index) in reply.sources" :key="index" class="pill good" :title="quote">
        {{ name }}:{{ line }}
      </span>
      <span v-for="({ tool, status }, index) in reply.tool_calls" :key="`tool ${index}`" class="pill">
        {{ tool }}: {{ status }}
      </span>
    </div>
  </div>
  <p v-else><span class="pill info pulse">thinking</span></p>
</template>

<style scoped>
.bubble {
  align-self: flex-start;
  gap: 0.4rem;
  max-width: min(44rem, 92%);
  padding: 0.6rem 0.9rem;
  border: 1px solid var(--line);
  border-radius: 14px 14px 14px 4px;
  background: var(--surface);
}
.mine {
  align-self: flex-end;
  border-color: transparent;
  border-radius: 14px 14px 4px;
  background: var(--accent-soft);
}
</style>
