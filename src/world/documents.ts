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

/** Any object as evidence: its `content`, or else its whole payload. */
export function storedDocument({ object_id, object_type, payload }: WorldObject): Document {
  const { filename, content } = payload;
  return {
    ref: object_id,
    name: typeof filename === "string" ? filename : object_type,
    text: typeof content === "string" ? content : canonical(payload),
  };
}

/** As a seat may read it: scrubbed again, since an older runtime with fewer rules may have stored it. */
export function documentOf(object: WorldObject): Document {
  const { ref, name, text } = storedDocument(object);
  return { ref, name: redact(name), text: redact(text) };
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
