import { html, page } from "../../core/html.ts";
import { oneLine, shorten } from "../../core/text.ts";
import type { PastRecord } from "../../history/record.ts";
import { usageInWords } from "../verdict-words.ts";
import { councilBody } from "./council-page.ts";
import { STYLE } from "./page-parts.ts";
import { reviewBody } from "./review-page.ts";

/** A Council or a review as one self-contained page. */
export function recordPage(record: PastRecord): string {
  const [title, body] =
    record.type === "review"
      ? [`Review of ${record.subject}`, reviewBody(record)]
      : [record.question, councilBody(record)];
  const held = record.held_at_utc && `${record.held_at_utc.slice(0, 16).replace("T", " ")} UTC · `;
  return page(
    shorten(oneLine(title), 80),
    STYLE,
    html`${body}
<footer>NEXUS · ${held}${usageInWords(record.usage)}<br>receipt ${record.receipt_ref}<br>
This page proves nothing by itself. The signed file from <code>nexus export</code> can be checked.</footer>`,
  );
}
