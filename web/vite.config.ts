import vue from "@vitejs/plugin-vue";
import { defineConfig } from "vite";

export default defineConfig({
  plugins: [vue({ features: { optionsAPI: false } })],
  logLevel: "warn",
  // The content security policy allows nothing inline.
  build: { outDir: "../dist/web", emptyOutDir: true, assetsInlineLimit: 0, modulePreload: false },
});
