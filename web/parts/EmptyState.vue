<script setup lang="ts">
import LineIcon, { type IconName } from "./LineIcon.vue";

defineProps<{ icon: IconName; title: string }>();
</script>

<template>
  <div class="empty">
    <span class="mark"><LineIcon :name="icon" /></span>
    <h2>{{ title }}</h2>
    <p class="dim"><slot /></p>
    <slot name="action" />
  </div>
</template>

<style scoped>
.empty {
  display: grid;
  justify-items: center;
  gap: 0.5rem;
  max-width: 28rem;
  margin: auto;
  padding: 3rem 1rem;
  text-align: center;
}
.mark {
  display: flex;
  padding: 0.8rem;
  border-radius: 50%;
  background: var(--accent-soft);
  color: var(--accent);
  font-size: 1.3rem;
}
</style>
