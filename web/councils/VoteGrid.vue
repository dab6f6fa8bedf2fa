<script setup lang="ts">
import type { CouncilView } from "../../src/fronts/bridge/record-view.ts";

// The mark says what the colour says, for those who cannot see it.
const MARKS = { for: "✓", against: "✗", split: "", none: "" };
const TONES = { for: "good", against: "warn", split: "info", none: "" };

defineProps<{ view: CouncilView }>();
</script>

<template>
  <div class="card">
    <table aria-label="Votes by seat and round">
      <thead>
        <tr>
          <th scope="col" class="seat">Seat</th>
          <th v-for="round in view.rounds" :key="round" scope="col">{{ round }}</th>
        </tr>
      </thead>
      <tbody>
        <tr v-for="{ member_id, votes } in view.grid" :key="member_id">
          <th scope="row">{{ member_id }}</th>
          <td v-for="({ side, words, backs }, index) in votes" :key="index" :class="TONES[side]">
            {{ MARKS[side] }} {{ words }} <small v-if="backs" class="dim">and backs the answer</small>
          </td>
        </tr>
      </tbody>
    </table>
  </div>
</template>

<style scoped>
.card {
  padding: 0.6rem;
}
table {
  width: 100%;
  table-layout: fixed;
  border-spacing: 4px;
}
th,
td {
  padding: 0.45rem 0.7rem;
  text-align: left;
}
thead th {
  padding-block: 0.2rem;
  color: var(--dim);
  font-size: 0.8rem;
  font-weight: 500;
}
.seat {
  width: 28%;
}
tbody th {
  font-weight: 600;
}
td {
  border-radius: 6px;
  background: var(--tone-soft, var(--sunken));
  color: var(--tone, var(--dim));
  font-weight: 500;
}
@media (width < 34rem) {
  th,
  td {
    padding-inline: 0.4rem;
    font-size: 0.8rem;
  }
}
</style>
