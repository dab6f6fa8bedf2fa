// A layer may import only those before it.
const LAYERS = [
  "core/",
  "scrubber/",
  "store/",
  "auth/",
  "models/",
  "evidence/",
  "tools/",
  "offline/",
  "seats/",
  "world/",
  "stenographer/",
  "council/",
  "review/",
  "history/",
  "chat/",
  "batch/",
  "agent/",
  "society/",
  "games/",
  "trap/",
  "runtime/",
  "index\\.ts",
  "fronts/",
];

module.exports = {
  forbidden: [
    { name: "no-circles", severity: "error", from: {}, to: { circular: true } },
    { name: "unknown-layer", severity: "error", from: { pathNot: `^src/(${LAYERS.join("|")})` }, to: {} },
    ...LAYERS.slice(0, -1).map((layer, index) => ({
      name: `imports-point-up-from-${layer.replace(/\W/g, "")}`,
      severity: "error",
      from: { path: `^src/${layer}` },
      to: { path: `^src/(${LAYERS.slice(index + 1).join("|")})` },
    })),
  ],
  options: { includeOnly: "^src/", exclude: "\\.test\\.ts$|/testing/", tsPreCompilationDeps: true },
};
