import { execFileSync } from "node:child_process";
import { tempDir } from "../../testing/nexus.ts";

export const DIFF = `diff --git a/src/cart.js b/src/cart.js
--- a/src/cart.js
+++ b/src/cart.js
@@ -10,4 +10,5 @@ function total(items) {
   let sum = 0;
-  for (let i = 0; i < items.length; i++) sum += items[i].price;
+  for (let i = 0; i <= items.length; i++) sum += items[i].price;
+  db.query("DELETE FROM carts WHERE id = " + id);
   return sum;
 }
`;

export const finding = (line, claim, severity = "high", file = "src/cart.js") => ({ file, line, claim, severity });

export const OVERRUN = finding(11, "The loop reads past the end of items.");
export const INJECTION = finding(12, "The id allows SQL injection.", "critical");

/** A scripted reviewer: each model lists `lists[model]`, and then votes `vote(model, claim)` on each candidate. */
export const reviewer =
  (lists, vote = (_model, _claim) => "high") =>
  ({ model, last }) => {
    const candidates = [...last.matchAll(/<candidate letter="(\w+)">\n(.*)/g)];
    if (candidates.length === 0) return { findings: lists[model] ?? [] };
    return Object.fromEntries(
      candidates.map(([, letter, claim]) => [letter, { reason: "I checked.", vote: vote(model, claim) }]),
    );
  };

/** A repository with these files in its first commit. */
export function repository(files) {
  const cwd = tempDir(files);
  const identity = ["-c", "user.name=Test", "-c", "user.email=test@example.com"];
  const git = (...args) =>
    execFileSync("git", [...identity, ...args], { cwd, env: { PATH: process.env.PATH }, stdio: "pipe" }).toString();
  git("init", "-b", "main");
  git("add", ".");
  git("commit", "-m", "Start");
  return { cwd, git };
}
