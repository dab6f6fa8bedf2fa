<script setup lang="ts">
import type { ReviewView } from "../../src/fronts/bridge/record-view.ts";

defineProps<{ view: ReviewView }>();
</script>

<template>
  <header>
    <p class="dim">Review of {{ view.scope }}</p>
    <h1>{{ view.headline }}</h1>
  </header>
  <p v-if="view.notes.length > 0" class="notice info text">{{ view.notes.join("\n") }}</p>
  <section v-for="(finding, index) in view.findings" :key="index" class="card stack">
    <p class="row">
      <span class="pill" :class="{ bad: finding.status === 'confirmed' }">{{ finding.status }} · {{ finding.severity }}</span>
      <b class="mono grow">{{ finding.place }}</b>
      <small class="dim">{{ finding.support }}</small>
    </p>
    <pre v-if="finding.code">{{ finding.code }}</pre>
    <p class="text">{{ finding.claim }}</p>
    <p v-for="objection in finding.objections" :key="objection" class="notice warn">{{ objection }}</p>
  </section>
</template>
