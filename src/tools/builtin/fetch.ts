import * as z from "zod/mini";
import { invalid } from "../../core/errors.ts";
import { Text } from "../../core/fields.ts";
import { MIB } from "../../core/limits.ts";
import { egressService } from "../../models/egress.ts";
import { isSecretShaped } from "../../scrubber/scrub.ts";
import { denied, safeTool } from "../tool.ts";

const SECONDS = 30;
const ENTITIES: Record<string, string> = { amp: "&", lt: "<", gt: ">", quot: '"', "#39": "'", nbsp: " " };

const withoutTags = (html: string): string =>
  html
    .replace(/<(script|style)\b[\s\S]*?(?:<\/\1>|$)|<!--[\s\S]*?(?:-->|$)/gi, "")
    .replace(/<\/?(?:p|div|br|li|tr|h\d|title)\b[^<>]*>/gi, "\n")
    .replace(/<[a-z/!][^<>]*>/gi, "")
    .replace(/&(amp|lt|gt|quot|#39|nbsp);/g, (_, name: string) => ENTITIES[name] ?? "")
    .replace(/\s+/g, (space) => (space.includes("\n") ? "\n" : " "))
    .trim();

export const fetchPage = safeTool({
  name: "fetch",
  summary: "Get the text of a web page from an allowed host.",
  input: z.object({ url: Text }),
  async run({ url }, { host, config, signal }) {
    if (!URL.canParse(url)) throw invalid("That is not a URL. Start it with https://.");
    const origins = config.fetch_hosts.map((allowed) => new URL(allowed).origin);
    const { origin } = new URL(url);
    if (!origins.includes(origin))
      throw denied(`${origin} is not allowed. Add it to tools.fetch_hosts in config.toml.`);
    if (isSecretShaped(url)) throw denied("The URL holds a secret. Remove it.");
    const deadline = AbortSignal.timeout(SECONDS * 1000);
    try {
      const response = await host.use(egressService)({ url, origins, signal: AbortSignal.any([signal, deadline]) });
      const chunks: Buffer[] = [];
      let size = 0;
      for await (const chunk of response.body) {
        size += chunk.length;
        chunks.push(chunk);
        if (size > MIB) break;
      }
      const body = Buffer.concat(chunks).subarray(0, MIB).toString();
      const text = /html/i.test(response.headers["content-type"] ?? "") ? withoutTags(body) : body;
      const http_status = response.status;
      if (http_status >= 400) return { status: "error", text: `The server answered ${http_status}.`, http_status };
      return { status: "ok", text: size > MIB ? `${text}\n[cut at 1 MiB]` : text, http_status };
    } catch (error) {
      if (deadline.aborted) return { status: "timeout", text: `No whole page came in ${SECONDS} s.` };
      throw error;
    }
  },
});
