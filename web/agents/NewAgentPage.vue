<script setup lang="ts">
import { computed, reactive } from "vue";
import { type OutputOf, send } from "../lib/api.ts";
import { go } from "../lib/route.ts";
import { keepWarnings, useAction, useResource } from "../lib/state.ts";
import { spoken } from "../lib/words.ts";
import ErrorNote from "../parts/ErrorNote.vue";

const GRANTABLE = ["write", "edit", "shell"];

const form = reactive({
  name: "",
  seat: "",
  workspace: "",
  role: "software-engineer",
  allow: [] as string[],
  judges: "",
});
const { data: known } = useResource<OutputOf<"agent.roles">>(() => "roles");
const { data: saved } = useResource<OutputOf<"seats.councils">>(() => "rosters");
const { busy, error, run } = useAction();
const role = computed(() => known.value?.roles.find(({ name }) => name === form.role));
const grantable = computed(() => GRANTABLE.filter((tool) => role.value?.tools.includes(tool)));
const seats = computed(() => new Set(saved.value?.councils.flatMap((council) => council.seats)));

const create = () =>
  run(async () => {
    const allow = form.allow.filter((tool) => grantable.value.includes(tool));
    const judges = form.judges ? { council: form.judges } : undefined;
    const made = await send<OutputOf<"agent.create">>("POST", "agents", { ...form, allow, judges });
    keepWarnings(made);
    go(`agents/${made.agent.name}`);
  });
</script>

<template>
  <a class="back" href="#/agents">← Agents</a>
  <h1>New agent</h1>
  <form class="card stack" @submit.prevent="create">
    <div class="columns">
      <label>Name<input v-model.trim="form.name" placeholder="ada" autocapitalize="off" required /></label>
      <label>Seat<input v-model.trim="form.seat" list="seats" placeholder="ollama:qwen3:8b" required /></label>
    </div>
    <datalist id="seats"><option v-for="seat in seats" :key="seat" :value="seat" /></datalist>
    <label>
      Workspace<input v-model.trim="form.workspace" placeholder="The folder that it may work in" required />
    </label>
    <div class="columns">
      <label>
        Role
        <select v-model="form.role">
          <option v-for="{ name } in known?.roles" :key="name" :value="name">{{ spoken(name) }}</option>
        </select>
      </label>
      <label>
        Who judges its work
        <select v-model="form.judges">
          <option value="">I do</option>
          <option v-for="{ name } in saved?.councils" :key="name" :value="name">The council {{ name }}</option>
        </select>
      </label>
    </div>
    <small class="dim">{{ role?.identity }}</small>
    <fieldset class="row">
      <legend>Tools that need no approval</legend>
      <label v-for="tool in grantable" :key="tool" class="check">
        <input v-model="form.allow" type="checkbox" :value="tool" />{{ tool }}
      </label>
    </fieldset>
    <ErrorNote :error="error" />
    <div class="row"><button type="submit" class="primary" :aria-disabled="busy">Create and start</button></div>
  </form>
</template>
