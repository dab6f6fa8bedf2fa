<script setup lang="ts">
import { shallowRef } from "vue";
import type { CouncilView, ReviewView } from "../../src/fronts/bridge/record-view.ts";
import type { PastCouncil } from "../../src/history/record.ts";
import { get, type OutputOf, urlOf } from "../lib/api.ts";
import { useAction, useResource } from "../lib/state.ts";
import { when } from "../lib/words.ts";
import ErrorNote from "../parts/ErrorNote.vue";
import CouncilBody from "./CouncilBody.vue";
import ReviewBody from "./ReviewBody.vue";

type Review = Extract<OutputOf<"history.show">, { type: "review" }>;
type Shown = (PastCouncil & { view: CouncilView }) | (Review & { view: ReviewView });

const { id } = defineProps<{ id: string }>();
const { data: record, error } = useResource<Shown>(() => `councils/${id}`);
const { error: checkError, run } = useAction();
const check = shallowRef<OutputOf<"history.verify">>();

const verify = () =>
  run(async () => {
    check.value = await get(`councils/${id}/verify`);
  });
</script>

<template>
  <a class="back" href="#/councils">← Councils</a>
  <ErrorNote :error="error" />
  <template v-if="record">
    <CouncilBody v-if="record.type === 'council'" :council="record" :view="record.view" />
    <ReviewBody v-else :view="record.view" />
    <section class="card stack">
      <div class="row">
        <h2 class="grow">Receipt</h2>
        <button type="button" @click="verify">Verify</button>
        <a class="button" :href="urlOf(`councils/${id}/receipt`)" :download="`${id}.receipt`">Download</a>
      </div>
      <p class="mono dim">{{ record.receipt_ref }}</p>
      <small class="dim">{{ when(record.held_at_utc) }} · {{ record.view.usage }}</small>
      <p v-if="check?.status === 'verified'" class="notice good" role="status">
        Verified: the result follows from the recorded replies. That does not show that the answer is true.
      </p>
      <ErrorNote :error="checkError || (check?.problems.join('\n') ?? '')" />
    </section>
  </template>
</template>
