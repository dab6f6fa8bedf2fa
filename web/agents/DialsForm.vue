<script setup lang="ts">
import { reactive, ref } from "vue";
import type { Dials } from "../../src/agent/spec.ts";
import { send } from "../lib/api.ts";
import { keepWarnings, useAction } from "../lib/state.ts";
import ErrorNote from "../parts/ErrorNote.vue";
import type { AgentStatus } from "./roster.ts";

const AUTONOMIES: Dials["autonomy"][] = ["low", "medium", "high"];
const NUMBERS: Record<Exclude<keyof Dials, "autonomy">, string> = {
  budget: "Budget over its life, in US dollars",
  unpricedCalls: "Most calls of unknown price",
  patience: "Cycles without passing an item",
  reviewCadence: "Cycles between reviews",
  memoryRecallBreadth: "Memories recalled in a cycle",
  memoryDurability: "Memory durability",
  promotionThreshold: "Threshold for lasting memory",
};

const { status } = defineProps<{ status: AgentStatus }>();
const emit = defineEmits<{ changed: [] }>();
const form = reactive({ ...status.dials, seat: status.agent.seat });
const why = ref("");
const isSaved = ref(false);
const { busy, error, run } = useAction();
let before: Record<string, unknown> = { ...form };

// Only what was edited here is sent, so that a change made elsewhere meanwhile stands.
const save = () =>
  run(async () => {
    const { seat, ...dials } = Object.fromEntries(
      Object.entries(form).filter(([dial, value]) => value !== before[dial]),
    );
    keepWarnings(await send("PATCH", `agents/${status.agent.name}/dials`, { dials, seat, why: why.value }));
    before = { ...form };
    isSaved.value = true;
    emit("changed");
  });
</script>

<template>
  <form class="card stack" @submit.prevent="save" @input="isSaved = false">
    <div class="columns">
      <label>Seat<input v-model.trim="form.seat" required /></label>
      <label>
        Autonomy
        <select v-model="form.autonomy">
          <option v-for="level in AUTONOMIES" :key="level">{{ level }}</option>
        </select>
      </label>
      <label v-for="(label, dial) in NUMBERS" :key="dial">
        {{ label }}<input v-model.number="form[dial]" type="number" step="any" required />
      </label>
      <label>Why, for the trace<input v-model="why" /></label>
    </div>
    <small class="dim">Tools that need no approval: {{ status.granted.join(", ") || "only those that read" }}.</small>
    <ErrorNote :error="error" />
    <div class="row">
      <button type="submit" class="primary" :aria-disabled="busy">Save</button>
      <span role="status" class="dim">{{ isSaved ? "Saved. The next cycle obeys." : "" }}</span>
    </div>
  </form>
</template>
