/** A text that the user brought, before it is scrubbed and stored. */
export type Upload = { name: string; text: string };

/** A stored, scrubbed text. */
export type Document = Upload & { ref: string };
