import { plural } from "../../../core/text.ts";
import type { OutputOf } from "../../../runtime/runtime.ts";

export type Offered = OutputOf<"models.list">["models"][number];

export const factsOf = ({ context_tokens, size_bytes, forwarded }: Offered): string =>
  [
    size_bytes && `${(size_bytes / 1e9).toFixed(1)} GB`,
    context_tokens && plural(context_tokens, "token"),
    forwarded && "remote: forwarded to the cloud",
  ]
    .filter(Boolean)
    .join(", ");
