<script setup lang="ts">
import { computed } from "vue";
import { send } from "../lib/api.ts";
import { route } from "../lib/route.ts";
import { useAction, useResource } from "../lib/state.ts";
import { money, plural, spoken, withoutEndpoint } from "../lib/words.ts";
import ErrorNote from "../parts/ErrorNote.vue";
import AgentMemory from "./AgentMemory.vue";
import CyclePlayback from "./CyclePlayback.vue";
import DialsForm from "./DialsForm.vue";
import EscalationCard from "./EscalationCard.vue";
import JobForm from "./JobForm.vue";
import JobList from "./JobList.vue";
import LiveTrace from "./LiveTrace.vue";
import type { AgentStatus } from "./roster.ts";
import StatusPill from "./StatusPill.vue";

const TABS = { work: "Work", playback: "Playback", dials: "Dials", memory: "Memory" };

const { name } = defineProps<{ name: string }>();
const { data, error, reload } = useResource<AgentStatus>(() => `agents/${name}`, 1000);
const { error: actionError, run } = useAction();
const tab = computed(() => route.value[2] || "work");

const act = (action: string) => run(() => send("POST", `agents/${name}/actions/${action}`).then(reload));
</script>

<template>
  <a class="back" href="#/agents">← Agents</a>
  <ErrorNote :error="error || actionError || data?.agent.failure || ''" />
  <template v-if="data">
    <header class="stack">
      <div class="row">
        <div class="row grow">
          <h1>{{ data.agent.name }}</h1>
          <StatusPill :status="data.agent.status" />
        </div>
        <button v-if="!data.agent.live" type="button" class="primary" @click="act('resume')">Start</button>
        <template v-else>
          <button type="button" @click="act(data.agent.status === 'paused' ? 'resume' : 'pause')">
            {{ data.agent.status === "paused" ? "Resume" : "Pause" }}
          </button>
          <button type="button" @click="act('stop')">Stop</button>
        </template>
      </div>
      <small class="dim">{{ spoken(data.agent.role) }} · {{ withoutEndpoint(data.agent.seat) }} · {{ data.agent.workspace }}</small>
      <small class="dim">
        Cycle {{ data.agent.cycle }} · {{ money(data.agent.spent.cost_usd) }} of {{ money(data.dials.budget) }} in
        {{ plural(data.agent.spent.calls, "call") }}
      </small>
    </header>
    <nav class="tabs" aria-label="Views of the agent">
      <a v-for="(label, key) in TABS" :key="key" :href="`#/agents/${name}/${key}`" :aria-current="tab === key && 'page'">
        {{ label }}
      </a>
    </nav>
    <CyclePlayback v-if="tab === 'playback'" :name="name" :last="data.agent.cycle" />
    <DialsForm v-else-if="tab === 'dials'" :status="data" @changed="reload" />
    <AgentMemory v-else-if="tab === 'memory'" :name="name" />
    <template v-else>
      <p v-if="data.agent.detail && data.escalations.length === 0" class="notice info">{{ data.agent.detail }}</p>
      <p v-for="{ rule, detail } in data.findings" :key="rule" class="notice warn">Drift: {{ detail }}</p>
      <EscalationCard v-for="each in data.escalations" :key="each.id" :name="name" :escalation="each" @decided="reload" />
      <div class="columns top">
        <div class="stack">
          <JobForm :name="name" :is-first="data.jobs.length === 0" @handed="reload" />
          <JobList :jobs="data.jobs" />
        </div>
        <LiveTrace :name="name" />
      </div>
    </template>
  </template>
</template>

<style scoped>
header {
  gap: 0.2rem;
}
</style>
