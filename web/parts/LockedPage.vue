<script setup lang="ts">
import logo from "../logo.svg";
</script>

<template>
  <main class="card stack">
    <img :src="logo" alt="" width="40" height="40" />
    <h1>The console is locked</h1>
    <p>Open the link that <code>nexus serve</code> printed in its terminal. It lets this browser in.</p>
    <p class="dim">The link is new each time the server starts.</p>
  </main>
</template>

<style scoped>
main {
  width: min(26rem, 100% - 2rem);
  margin: 20vh auto 0;
  padding: 2rem;
}
</style>
