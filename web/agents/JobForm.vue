<script setup lang="ts">
import { ref } from "vue";
import { send } from "../lib/api.ts";
import { keepWarnings, useAction } from "../lib/state.ts";
import ErrorNote from "../parts/ErrorNote.vue";

/** `field` is the one argument that the hook needs. */
const CHECKS = {
  judgement: { label: "it is judged done", field: "" },
  file_exists: { label: "a file exists", field: "path" },
  command_exits_zero: { label: "a command succeeds", field: "command" },
  operator_attested: { label: "I say so", field: "" },
};

type Item = { description: string; check: keyof typeof CHECKS; value: string };

const { name } = defineProps<{ name: string; isFirst: boolean }>();
const emit = defineEmits<{ handed: [] }>();
const isOpen = ref(false);
const title = ref("");
const body = ref("");
const items = ref<Item[]>([]);
const { busy, error, run } = useAction();

function itemOf({ description, check, value }: Item) {
  const { field } = CHECKS[check];
  const hooks = [{ name: check, args: field ? { [field]: value } : undefined }];
  return { description, completion_check: check === "judgement" ? undefined : { hooks } };
}

const hand = () =>
  run(async () => {
    const job = { title: title.value, body: body.value, items: items.value.map(itemOf) };
    keepWarnings(await send("POST", `agents/${name}/jobs`, job));
    [title.value, body.value, items.value, isOpen.value] = ["", "", [], false];
    emit("handed");
  });
</script>

<template>
  <button v-if="!isFirst" type="button" :aria-expanded="isOpen" @click="isOpen = !isOpen">
    {{ isOpen ? "Hide the form" : "New job" }}
  </button>
  <form v-if="isOpen || isFirst" class="card stack" @submit.prevent="hand">
    <h2>Hand {{ name }} a job</h2>
    <label>Title<input v-model="title" required /></label>
    <label>Details<textarea v-model="body" rows="2" /></label>
    <div v-for="(item, index) in items" :key="index" class="stack item">
      <label>Item {{ index + 1 }}<input v-model="item.description" required /></label>
      <div class="row bottom">
        <label class="grow">
          Passes when
          <select v-model="item.check">
            <option v-for="({ label }, key) in CHECKS" :key="key" :value="key">{{ label }}</option>
          </select>
        </label>
        <button type="button" @click="items.splice(index, 1)">Remove</button>
      </div>
      <label v-if="CHECKS[item.check].field">
        The {{ CHECKS[item.check].field }}<input v-model="item.value" class="mono" required />
      </label>
    </div>
    <small v-if="items.length === 0" class="dim">With no items, the agent writes a plan first.</small>
    <ErrorNote :error="error" />
    <div class="row">
      <button type="button" @click="items.push({ description: '', check: 'judgement', value: '' })">Add an item</button>
      <span class="grow" />
      <button type="submit" class="primary" :aria-disabled="busy">Hand over</button>
    </div>
  </form>
</template>

<style scoped>
.item {
  padding-left: 0.8rem;
  border-left: 3px solid var(--line);
}
</style>
