import { canonical } from "../core/canonical.ts";
import { invalid } from "../core/errors.ts";
import { LIMITS, mebibytes } from "../core/limits.ts";
import type { Context } from "../core/operation.ts";
import { plural } from "../core/text.ts";
import type { Document, Upload } from "../evidence/document.ts";
import { redact, scrub, secretTypes } from "../scrubber/scrub.ts";
import { BY_OPERATOR, type World, type WorldObject, worldService } from "./world.ts";

/** Refuses evidence that is past a limit, before any more of it is read. */
function sizeCheck(): (upload: Upload) => void {
  let total = 0;
  return ({ name, text }) => {
    const size = Buffer.byteLength(text);
    total += size;
    if (size > LIMITS.evidenceFileBytes)
      throw invalid(`${name} is over ${mebibytes(LIMITS.evidenceFileBytes)}. Split it.`);
    if (total > LIMITS.evidenceBytes)
      throw invalid(`The evidence is over ${mebibytes(LIMITS.evidenceBytes)} in all. Give less.`);
  };
}

export const nameOf = ({ object_type, payload: { filename } }: WorldObject): string =>
  redact(typeof filename === "string" ? filename : object_type);

/** Any object as evidence: its `content`, or else its whole payload. */
export function documentOf(object: WorldObject): Document {
  const { object_id, payload } = object;
  const { content } = payload;
  return {
    ref: object_id,
    name: nameOf(object),
    // Scrubbed again, since an older runtime with fewer rules may have stored it.
    text: redact(typeof content === "string" ? content : canonical(payload)),
  };
}

export function loadDocuments(world: World, refs: string[]): Document[] {
  const check = sizeCheck();
  return [...new Set(refs)].map((ref) => {
    const document = documentOf(world.get(ref));
    check(document);
    return document;
  });
}

/** Scrubs and stores the user's texts, with a warning for each one that held a secret. */
export function storeUploads({ use, warn }: Context, uploads: Upload[]): Document[] {
  uploads.forEach(sizeCheck());
  const cleaned = uploads.map(({ name, text }) => {
    const { text: content, events } = scrub(text.toWellFormed());
    if (events.length > 0)
      warn(`Redacted ${plural(events.length, "secret")} in ${name} (${secretTypes(events).join(", ")}).`);
    return { filename: redact(name), content };
  });
  const world = use(worldService);
  return world.store.write(() =>
    cleaned.map((payload) => {
      const { object_id } = world.put({ object_type: "document_evidence", payload, provenance: BY_OPERATOR });
      return { ref: object_id, name: payload.filename, text: payload.content };
    }),
  );
}
