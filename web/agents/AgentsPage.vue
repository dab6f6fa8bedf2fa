<script setup lang="ts">
import { money, plural, spoken, withoutEndpoint } from "../lib/words.ts";
import EmptyState from "../parts/EmptyState.vue";
import ErrorNote from "../parts/ErrorNote.vue";
import { roster } from "./roster.ts";
import StatusPill from "./StatusPill.vue";

const { data, error, reload } = roster;
reload();
</script>

<template>
  <header>
    <div class="row">
      <h1 class="grow">Agents</h1>
      <a class="button primary" href="#/new-agent">New agent</a>
    </div>
    <p class="dim">They work through jobs, under laws that they cannot touch.</p>
  </header>
  <ErrorNote :error="error || (data?.warnings?.join('\n') ?? '')" />
  <div v-if="data" class="card list">
    <a v-for="agent in data.agents" :key="agent.name" :href="`#/agents/${agent.name}`">
      <span class="grow">
        <span class="row"><b>{{ agent.name }}</b><StatusPill :status="agent.status" /></span>
        <span class="clip dim">{{ spoken(agent.role) }} · {{ withoutEndpoint(agent.seat) }}</span>
      </span>
      <span class="aside">
        <span>{{ plural(agent.open_jobs, "open job") }}</span>
        <small class="dim">cycle {{ agent.cycle }} · {{ money(agent.spent.cost_usd) }}</small>
      </span>
    </a>
    <EmptyState v-if="data.agents.length === 0" icon="agents" title="No agents yet">
      Give one a model and a folder, then hand it a job. It asks before it changes anything.
    </EmptyState>
  </div>
</template>
