<script setup lang="ts">
import { computed, onUnmounted, reactive, ref, useTemplateRef, watch } from "vue";
import type { Progress, SeatState } from "../../src/core/operation.ts";
import { follow, type OutputOf } from "../lib/api.ts";
import { go } from "../lib/route.ts";
import { keepWarnings, useAction, useResource } from "../lib/state.ts";
import { linesOf, shortRef, withoutEndpoint } from "../lib/words.ts";
import ErrorNote from "../parts/ErrorNote.vue";

const KINDS = { open: "Question", choice: "Choice", proposition: "Claim" };
const HINTS = {
  open: "What would you like a second opinion on?",
  choice: "What is to be chosen?",
  proposition: "State a claim or a plan, for the seats to accept or reject.",
};
const TONES = { thinking: "info pulse", answered: "good", absent: "bad", "not asked": "" };
// No saved council can have either name.
const [OFFLINE, NAMED] = [":offline", ":named"];

const form = reactive({
  kind: "open" as keyof typeof KINDS,
  question: "",
  options: "",
  roster: OFFLINE,
  seats: "",
  procedure: "adaptive",
});
const documents = ref<{ name: string; text: string }[]>([]);
const picker = useTemplateRef("picker");
const round = ref("");
const seatStates = reactive(new Map<string, SeatState>());
const { data: saved, error: rosterError } = useResource<OutputOf<"seats.councils">>(() => "rosters");
const { busy, error, run, cancel } = useAction();
const sitting = computed(() => saved.value?.councils.find(({ name }) => name === form.roster)?.seats);
let isShown = true;

watch(saved, (found) => {
  form.roster = found?.default_council ?? OFFLINE;
});
// The Council goes on, and is in the history afterwards.
onUnmounted(() => {
  isShown = false;
});

const attach = (input: HTMLInputElement) =>
  run(async () => {
    const files = [...(input.files ?? [])];
    input.value = "";
    for (const file of files) {
      const text = await file.text();
      if (text.includes("\0") || text.startsWith("%PDF")) {
        throw new Error(`${file.name} is not UTF-8 text. Ask about it in the terminal, with nexus ask -f.`);
      }
      documents.value.push({ name: file.name, text });
    }
  });

function show(event: Progress): void {
  if (event.type === "round") round.value = event.name;
  if (event.type === "seat") seatStates.set(event.member_id, event.state);
}

const ask = () =>
  run(async (signal) => {
    const { kind, question, procedure, roster } = form;
    const seats = roster === NAMED ? linesOf(form.seats) : ["offline"];
    const who = sitting.value ? { council: roster } : { seats };
    const options = kind === "choice" ? linesOf(form.options) : [];
    const input = { kind, question, procedure, options, documents: documents.value, ...who };
    seatStates.clear();
    const verdict = await follow<OutputOf<"council.ask">>("councils", input, signal, show);
    keepWarnings(verdict);
    if (isShown) go(`councils/${shortRef(verdict.receipt_ref)}`);
  });
</script>

<template>
  <form class="card stack" @submit.prevent="ask" @keydown.enter.ctrl="ask" @keydown.enter.meta="ask">
    <div class="segments" role="radiogroup" aria-label="Kind">
      <label v-for="(label, kind) in KINDS" :key="kind">
        <input v-model="form.kind" type="radio" name="kind" :value="kind" />{{ label }}
      </label>
    </div>
    <textarea v-model="form.question" aria-label="Your question" :placeholder="HINTS[form.kind]" rows="3" required />
    <label v-if="form.kind === 'choice'">Options, one a line<textarea v-model="form.options" rows="3" required /></label>
    <div v-if="documents.length > 0" class="row">
      <button
        v-for="({ name }, index) in documents"
        :key="index"
        type="button"
        class="small"
        :aria-label="`Remove ${name}`"
        @click="documents.splice(index, 1)"
      >
        {{ name }} ×
      </button>
    </div>
    <div class="row bottom settings">
      <label>
        Council
        <select v-model="form.roster">
          <option v-for="{ name } in saved?.councils" :key="name" :value="name">{{ name }}</option>
          <option :value="OFFLINE">Offline engine</option>
          <option :value="NAMED">Name the seats…</option>
        </select>
      </label>
      <label>
        Procedure
        <select v-model="form.procedure">
          <option value="adaptive">Adaptive</option>
          <option value="vote">One blind vote</option>
          <option value="hats">Six hats</option>
        </select>
      </label>
      <button type="button" @click="picker?.click()">Attach evidence</button>
      <input ref="picker" type="file" multiple hidden @change="attach($event.target as HTMLInputElement)" />
      <span class="grow" />
      <button v-if="busy" type="button" @click="cancel">Cancel</button>
      <button type="submit" class="primary" :aria-disabled="busy">Ask the Council</button>
    </div>
    <label v-if="form.roster === NAMED">
      Seats, one a line<textarea v-model="form.seats" class="mono" rows="3" placeholder="ollama:qwen3:8b" required />
    </label>
    <div v-if="busy" class="row" role="status">
      <small class="dim">Round: {{ round }}</small>
      <span v-for="[seat, state] in seatStates" :key="seat" class="pill" :class="TONES[state]">
        {{ seat }} {{ state }}
      </span>
    </div>
    <small v-else-if="sitting" class="dim">Seats: {{ sitting.map(withoutEndpoint).join(" · ") }}</small>
    <small v-else-if="form.roster === OFFLINE" class="dim">
      No model sits, so answers come only from the evidence. To seat models, run <code>nexus setup</code>.
    </small>
    <ErrorNote :error="error || rosterError" />
  </form>
</template>

<style scoped>
@media (width < 34rem) {
  .settings > * {
    flex: 1 1 100%;
  }
  .settings > label {
    flex-basis: 40%;
  }
  .settings > .grow {
    display: none;
  }
}
</style>
