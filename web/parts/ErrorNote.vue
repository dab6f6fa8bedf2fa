<script setup lang="ts">
defineProps<{ error: string }>();
</script>

<template>
  <p v-if="error" class="notice bad text" role="alert">{{ error }}</p>
</template>
