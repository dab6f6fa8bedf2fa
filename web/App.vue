<script setup lang="ts">
import { computed, nextTick, useTemplateRef, watch, watchEffect } from "vue";
import AgentPage from "./agents/AgentPage.vue";
import AgentsPage from "./agents/AgentsPage.vue";
import InboxPage from "./agents/InboxPage.vue";
import NewAgentPage from "./agents/NewAgentPage.vue";
import { roster } from "./agents/roster.ts";
import ChatPage from "./chat/ChatPage.vue";
import CouncilsPage from "./councils/CouncilsPage.vue";
import RecordPage from "./councils/RecordPage.vue";
import { isLocked } from "./lib/api.ts";
import { route } from "./lib/route.ts";
import { warnings } from "./lib/state.ts";
import logo from "./logo.svg";
import EmptyState from "./parts/EmptyState.vue";
import LineIcon from "./parts/LineIcon.vue";
import LockedPage from "./parts/LockedPage.vue";

const SECTIONS = { councils: "Councils", agents: "Agents", approvals: "Approvals", chat: "Chat" } as const;

const section = computed(() => route.value[0] || "councils");
const id = computed(() => route.value[1]);
const tab = computed(() => (section.value === "new-agent" ? "agents" : section.value));
const waiting = computed(() => roster.data.value?.agents.reduce((sum, agent) => sum + agent.pending_escalations, 0));
const main = useTemplateRef("main");

watchEffect(() => {
  const name = SECTIONS[tab.value as keyof typeof SECTIONS] ?? "Not found";
  document.title = `${waiting.value ? `(${waiting.value}) ` : ""}${name} · NEXUS`;
});

// A keyboard starts at the top of each new page. A chat keeps its own focus.
watch([section, id], async () => {
  await nextTick();
  if (section.value === "chat") return;
  main.value?.focus();
  scrollTo(0, 0);
});
</script>

<template>
  <LockedPage v-if="isLocked" />
  <div v-else class="shell">
    <nav class="rail" aria-label="Sections">
      <a class="brand" href="#/councils"><img :src="logo" alt="" width="26" height="26" />NEXUS</a>
      <a v-for="(label, name) in SECTIONS" :key="name" :href="`#/${name}`" :aria-current="tab === name && 'page'">
        <LineIcon :name="name" />{{ label }}
        <span v-if="name === 'approvals' && waiting" class="count">{{ waiting }}</span>
      </a>
      <p class="motto">A second opinion<br />that you can check.</p>
    </nav>
    <main ref="main" tabindex="-1">
      <p v-for="warning in warnings" :key="warning" class="notice warn" role="status">{{ warning }}</p>
      <RecordPage v-if="section === 'councils' && id" :id="id" :key="id" />
      <CouncilsPage v-else-if="section === 'councils'" />
      <AgentPage v-else-if="section === 'agents' && id" :key="`agent ${id}`" :name="id" />
      <AgentsPage v-else-if="section === 'agents'" />
      <NewAgentPage v-else-if="section === 'new-agent'" />
      <InboxPage v-else-if="section === 'approvals'" />
      <ChatPage v-else-if="section === 'chat'" :id="id" />
      <EmptyState v-else icon="councils" title="There is no such page">
        <a href="#/councils">Go to the Councils</a>
      </EmptyState>
    </main>
  </div>
</template>
