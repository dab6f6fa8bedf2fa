/** A failure that the user can act on. The message names the cause and the remedy, and never holds a secret. */
export class NexusError extends Error {
  readonly code: string;

  constructor(code: string, message: string) {
    super(message);
    this.name = "NexusError";
    this.code = code;
  }
}

export const invalid = (message: string): NexusError => new NexusError("invalid_request", message);

/** A request that is well formed, but names something that is not stored. */
export class NotStored extends NexusError {
  constructor(message: string) {
    super("invalid_request", message);
  }
}

export const cancelled = (): NexusError => new NexusError("cancelled", "Cancelled.");

/** The `code` of a system or library error, such as `ENOENT`. */
export function errorCode(error: unknown): string | undefined {
  return error instanceof Error && "code" in error && typeof error.code === "string" ? error.code : undefined;
}

const STORAGE_FAULTS: [RegExp, string][] = [
  [/ENOSPC|EDQUOT|EFBIG|disk is full/, "The disk is full. Free some space and try again; nothing stored was lost."],
  [
    /EACCES|EPERM|EROFS|readonly database|unable to open database/,
    "A state folder cannot be written. Fix its permissions, or set NEXUS_HOME to a folder that you can write.",
  ],
  [/ENOTDIR|EEXIST/, "A file stands where a state folder belongs. Move it, or set NEXUS_HOME to a folder."],
  [/database is locked/, "Another process has held the store for too long. Let it finish and try again."],
  [/malformed|not a database/, "A store file is damaged. Restore it from a backup, or move it aside to start anew."],
  [/disk I\/O error/, "The disk refused a write. Check its free space and health, then try again."],
];

/** Any thrown value as an error fit to show. System messages are replaced, since they hold local paths. */
export function toNexusError(error: unknown): NexusError {
  if (error instanceof NexusError) return error;
  if (error instanceof Error && error.name === "AbortError") return cancelled();
  const message = error instanceof Error ? error.message : String(error);
  const fault = errorCode(error) && STORAGE_FAULTS.find(([sign]) => sign.test(message));
  if (fault) return new NexusError("adapter_unavailable", fault[1]);
  const cause = error instanceof Error && "path" in error ? errorCode(error) : message;
  return new NexusError("internal_error", `Unexpected failure (${cause}). Please report it with the command you ran.`);
}
