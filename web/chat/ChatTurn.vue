<script setup lang="ts">
import type { Turn } from "../../src/chat/sessions.ts";

defineProps<{ input: string; reply?: Pick<Turn, "output" | "sources" | "tool_calls"> }>();

/** Columns that are set with spaces need a fixed width. */
const isTable = (text: string): boolean => text.includes("\n") && text.split("\n").every((line) => /\S {2}/.test(line));
</script>

<template>
  <p class="bubble mine text">{{ input }}</p>
  <div v-if="reply" class="bubble stack">
    <p class="text" :class="{ mono: isTable(reply.output) }">{{ reply.output }}</p>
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
.mono {
  overflow-x: auto;
  white-space: pre;
}
.mine {
  align-self: flex-end;
  border-color: transparent;
  border-radius: 14px 14px 4px;
  background: var(--accent-soft);
}
</style>
