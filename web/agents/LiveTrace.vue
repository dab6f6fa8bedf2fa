<script setup lang="ts">
import { computed, onUnmounted, ref, shallowRef } from "vue";
import type { LiveEntry } from "../../src/fronts/bridge/trace-stream.ts";
import { urlOf } from "../lib/api.ts";
import TraceRow from "./TraceRow.vue";

const KEPT = 200;

const { name } = defineProps<{ name: string }>();
const all = shallowRef<LiveEntry[]>([]);
const notable = shallowRef<LiveEntry[]>([]);
const showsAll = ref(false);
const isLive = ref(false);
const shown = computed(() => (showsAll.value ? all : notable).value);

let source: EventSource | undefined;

function keep({ data }: MessageEvent): void {
  const entry: LiveEntry = JSON.parse(data);
  for (const list of entry.notable ? [all, notable] : [all]) list.value = [entry, ...list.value.slice(0, KEPT)];
}

// A browser opens only six connections to a server, so a hidden tab gives its own up.
function connect(): void {
  source?.close();
  if (document.hidden) return;
  [all.value, notable.value] = [[], []];
  source = new EventSource(urlOf(`agents/${name}/trace/stream`));
  source.onopen = source.onerror = ({ type }) => {
    isLive.value = type === "open";
  };
  source.addEventListener("trace", keep);
}

connect();
document.addEventListener("visibilitychange", connect);
onUnmounted(() => {
  document.removeEventListener("visibilitychange", connect);
  source?.close();
});
</script>

<template>
  <section class="card stack" aria-label="Trace">
    <div class="row">
      <h2>Trace</h2>
      <span class="pill" :class="isLive ? 'good' : 'warn'">{{ isLive ? "live" : "connecting" }}</span>
      <span class="grow" />
      <label class="check"><input v-model="showsAll" type="checkbox" />Every phase</label>
    </div>
    <p v-if="shown.length === 0" class="dim">Nothing has happened yet.</p>
    <ol>
      <li v-for="entry in shown" :key="entry.id">
        <a :href="`#/agents/${name}/playback/${entry.cycle}`" :aria-label="`Play back cycle ${entry.cycle}`">
          {{ entry.cycle }}
        </a>
        <TraceRow :entry="entry" />
      </li>
    </ol>
  </section>
</template>

<style scoped>
ol {
  max-height: 32rem;
  overflow-y: auto;
  font-size: 0.85rem;
}
li {
  display: grid;
  grid-template-columns: minmax(1.2rem, auto) 5.4rem minmax(0, 1fr);
  align-items: baseline;
  gap: 0.4rem;
  padding: 0.4rem 2px;
  border-top: 1px solid var(--line);
}
li :deep(.said) {
  max-height: 4lh;
  overflow: hidden;
}
</style>
