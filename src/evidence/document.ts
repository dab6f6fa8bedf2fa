/** A text that the user brought, before it is scrubbed and stored. In a paged text each page ends with a form feed. */
export type Upload = { name: string; text: string };

/** A stored, scrubbed text. */
export type Document = Upload & { ref: string };

/** The name of the short text that tells a follow-up what went before. It is the last to be cut. */
export const EARLIER_COUNCIL = "(earlier Council)";
