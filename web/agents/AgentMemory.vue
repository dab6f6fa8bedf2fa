<script setup lang="ts">
import { ref } from "vue";
import { type OutputOf, send } from "../lib/api.ts";
import { keepWarnings, useAction, useResource } from "../lib/state.ts";
import ErrorNote from "../parts/ErrorNote.vue";

const { name } = defineProps<{ name: string }>();
const text = ref("");
const { data, error, reload } = useResource<OutputOf<"agent.memory">>(() => `agents/${name}/memory`);
const { error: tellError, run } = useAction();

const tell = () =>
  run(async () => {
    keepWarnings(await send("POST", `agents/${name}/memory`, { text: text.value }));
    text.value = "";
    await reload();
  });
</script>

<template>
  <form class="row" @submit.prevent="tell">
    <input v-model="text" class="grow" aria-label="Guidance" placeholder="Guidance to remember" required />
    <button type="submit" class="primary">Tell</button>
  </form>
  <ErrorNote :error="error || tellError" />
  <div v-if="data" class="card list">
    <div v-for="memory in data.memories" :key="memory.id">
      <div class="grow">
        <p class="text">{{ memory.body }}</p>
        <small class="dim">{{ memory.why }}</small>
      </div>
      <span class="pill" :class="{ info: memory.system === 'semantic' }">{{ memory.system }}</span>
    </div>
    <p v-if="data.memories.length === 0" class="dim">It remembers nothing yet.</p>
  </div>
</template>
