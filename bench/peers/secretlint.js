import { lintSource } from "@secretlint/core";
import { secretLintProfiler } from "@secretlint/profiler";
import { creator } from "@secretlint/secretlint-rule-preset-recommend";

// Its profiler would slow every call, which is no part of scanning.
secretLintProfiler.mark = () => {};

const config = { rules: [{ id: creator.meta.id, rule: creator }] };

export const secretlint = (content) =>
  lintSource({ source: { content, filePath: "text.txt", contentType: "text" }, options: { config } });
