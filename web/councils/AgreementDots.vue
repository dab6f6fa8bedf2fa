<script setup lang="ts">
defineProps<{ agreement: { for: number; of: number }; counted?: boolean }>();
</script>

<template>
  <span class="dots">
    <i v-for="seat in agreement.of" :key="seat" :class="{ for: seat <= agreement.for }" />
    <small v-if="counted">{{ agreement.for }} of {{ agreement.of }}</small>
  </span>
</template>

<style scoped>
.dots {
  display: inline-flex;
  flex-wrap: wrap;
  align-items: center;
  gap: 3px;
  max-width: 12rem;
}
i {
  width: 10px;
  height: 10px;
  border: 2px solid var(--warn);
  border-radius: 50%;
}
.for {
  border-color: var(--good);
  background: var(--good);
}
small {
  margin-left: 4px;
  font-weight: 600;
}
</style>
