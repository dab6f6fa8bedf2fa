export const MIB = 1024 * 1024;

/** Past any of these a request is refused at once, by name. Below them time and memory are linear. */
export const LIMITS = {
  requestBytes: 32 * MIB,
  nesting: 128,
  requestValues: 1_000_000,
  evidenceFileBytes: 25 * MIB,
  evidenceBytes: 100 * MIB,
  evidenceFiles: 2000,
  replyBytes: 4 * MIB,
  questionChars: 262_144,
  seats: 32,
  options: 26,
} as const;

export const mebibytes = (bytes: number): string => `${bytes / MIB} MiB`;
