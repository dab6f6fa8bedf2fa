<script setup lang="ts">
import { nextTick, ref, useTemplateRef, watch } from "vue";
import type { Turn } from "../../src/chat/sessions.ts";
import { get, type OutputOf, send } from "../lib/api.ts";
import { go } from "../lib/route.ts";
import { keepWarnings, useAction, useResource } from "../lib/state.ts";
import EmptyState from "../parts/EmptyState.vue";
import ErrorNote from "../parts/ErrorNote.vue";
import ChatTurn from "./ChatTurn.vue";

const EXAMPLES = ["What is 15% of 2,340?", "Convert 26.2 miles to km", "/help"];

const { id } = defineProps<{ id?: string }>();
const turns = ref<Pick<Turn, "input" | "output" | "sources" | "tool_calls">[]>([]);
const draft = ref("");
const pending = ref("");
const seat = ref("offline");
const box = useTemplateRef("box");
const { data: saved, reload } = useResource<OutputOf<"chat.sessions">>(() => "sessions");
const { error, run, cancel } = useAction();
/** The conversation that `turns` belongs to. */
let shown: string | undefined;

async function open(wanted?: string): Promise<void> {
  if (wanted === shown) return;
  cancel();
  [shown, turns.value, seat.value, error.value] = [wanted, [], "offline", ""];
  if (!wanted) return;
  const session = await get<OutputOf<"chat.session">>(`sessions/${wanted}`).catch((failure) => {
    error.value = failure.message;
  });
  if (session && shown === wanted) [turns.value, seat.value] = [session.turns, session.seat];
}

watch(() => id || undefined, open, { immediate: true });
watch([() => turns.value.length, pending], () => nextTick(() => scrollTo(0, document.body.scrollHeight)));

const say = (message: string) =>
  run(async (signal) => {
    if (!message.trim()) return;
    [pending.value, draft.value] = [message, ""];
    box.value?.focus();
    try {
      const input = { message, session: shown, seat: seat.value || "offline" };
      const reply = await send<OutputOf<"chat.turn">>("POST", "chat", input, signal);
      keepWarnings(reply);
      turns.value.push({ ...reply, input: message, output: reply.answer });
      if (reply.session !== (shown ?? null) && box.value) {
        if (reply.session === null) turns.value = [];
        shown = reply.session ?? undefined;
        go(`chat/${shown ?? ""}`);
      }
      reload();
    } catch (failure) {
      draft.value ||= message;
      throw failure;
    } finally {
      pending.value = "";
    }
  });

function onEnter(event: KeyboardEvent): void {
  if (event.isComposing) return;
  event.preventDefault();
  say(draft.value);
}

function remove(): void {
  if (!confirm("Delete this conversation for good?")) return;
  run(async () => {
    await send("DELETE", `sessions/${id}`);
    go("chat");
    await reload();
  });
}
</script>

<template>
  <header class="row">
    <h1 class="grow">Chat</h1>
    <select aria-label="Conversation" :value="id ?? ''" @change="go(`chat/${($event.target as HTMLSelectElement).value}`)">
      <option value="">New chat</option>
      <option v-for="session in saved?.sessions" :key="session.id" :value="session.id">
        {{ session.name || session.id }}
      </option>
    </select>
    <button v-if="id" type="button" @click="remove">Delete</button>
  </header>
  <div class="turns stack" role="log">
    <ChatTurn v-for="(turn, index) in turns" :key="index" :input="turn.input" :reply="turn" />
    <ChatTurn v-if="pending" :input="pending" />
    <EmptyState v-else-if="turns.length === 0" icon="chat" title="Ask the offline engine">
      It answers from your files and its tools, with no model. Name another seat below to talk to one.
      <template #action>
        <div class="row examples">
          <button v-for="example in EXAMPLES" :key="example" type="button" class="small" @click="say(example)">
            {{ example }}
          </button>
        </div>
      </template>
    </EmptyState>
  </div>
  <form class="card stack" @submit.prevent="say(draft)">
    <ErrorNote :error="error" />
    <textarea ref="box" v-model="draft" aria-label="Message" placeholder="Message" rows="2" @keydown.enter.exact="onEnter" />
    <div class="row">
      <label class="check seat">Seat<input v-model.trim="seat" class="mono" /></label>
      <span class="grow" />
      <button v-if="pending" type="button" @click="cancel">Cancel</button>
      <button v-else type="submit" class="primary">Send</button>
    </div>
  </form>
</template>

<style scoped>
select {
  width: min(18rem, 45vw);
}
.turns {
  flex: 1;
}
.examples {
  justify-content: center;
  margin-top: 0.5rem;
}
.seat {
  flex: 0 1 min(22rem, 65%);
}
form {
  position: sticky;
  bottom: var(--bar);
  padding: 0.8rem;
}
</style>
