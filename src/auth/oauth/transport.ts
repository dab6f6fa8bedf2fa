/** The egress function, which belongs to a later layer and is handed in. */
export type Transport = (request: {
  url: string;
  headers: Record<string, string>;
  body?: string;
  signal: AbortSignal;
  origins: readonly string[];
  maxBytes: number;
}) => Promise<{ status: number; headers: { "content-type"?: string }; body: AsyncIterable<Buffer> }>;
