import type { IncomingHttpHeaders } from "node:http";
import { SeatFailure } from "./seat.ts";
import { NO_USAGE } from "./usage.ts";

// A provider's body is only searched, never shown: it may echo a prompt or a key.
const OVERFLOW = /context[ _](?:window|length|size)|prompt (?:length|is too long)|input token count|reduce the length/i;
const NO_CREDIT = /insufficient_quota|credit balance|spending limit/i;
const BAD_KEY = /api[ _-]?key/i;
const NO_SCHEMAS = /response_format|json_?schema|output_config|text\.format|structured output|json mode|mime_?type/i;
/** Groq answers 400 after the model has run, when its output missed the schema. */
const ALREADY_RAN = /json_validate_failed/;
const NO_MEMORY = /more system memory|out of memory/i;

const REMEDIES = {
  auth_rejected: "The credential was refused. Check the key and its permissions.",
  payment_required: "The account is out of credit. Add some with the provider.",
  not_found: "The server has no such model or path. Check the model's name, and that it is installed.",
  rate_limited: "The rate limit or quota is used up. Wait, then run the same command again.",
  overloaded: "The server is overloaded. Wait, then run the same command again.",
  overflow: "The prompt does not fit the model's window. Set context_tokens to its real size, or send less.",
  out_of_memory: "The model does not fit in memory. Lower this seat's context_tokens, or seat a smaller model.",
  schema_refused: "The model takes no JSON schema. Seat another.",
  server_error: "The server failed. Try again; if it is your own, see its log.",
  rejected: "The server refused the request. Check the model's name and settings.",
};

type Reason = keyof typeof REMEDIES;

/** Wording that fits one server better than the general one. */
export type Remedies = Partial<Record<Reason, string>>;

function reasonFor(status: number, body: string): Reason {
  if (status === 402 || NO_CREDIT.test(body)) return "payment_required";
  if (status === 429) return "rate_limited";
  if (status === 401) return "auth_rejected";
  if (status === 413 || OVERFLOW.test(body)) return "overflow";
  if (status === 403 || (status === 400 && BAD_KEY.test(body))) return "auth_rejected";
  if (status === 404) return "not_found";
  if (status === 503 || status === 529) return "overloaded";
  if (status >= 500) return NO_MEMORY.test(body) ? "out_of_memory" : "server_error";
  return NO_SCHEMAS.test(body) && !ALREADY_RAN.test(body) ? "schema_refused" : "rejected";
}

function namedDelayMs(headers: IncomingHttpHeaders, body: string): number | undefined {
  const after = headers["retry-after"] ?? /"retryDelay":\s*"([\d.]+)s"/.exec(body)?.[1];
  const readings = [Number(headers["retry-after-ms"]), 1000 * Number(after), Date.parse(after ?? "") - Date.now()];
  return readings.find(Number.isFinite);
}

/** The failure behind an HTTP error. */
export class StatusFailure extends SeatFailure {
  /** Whether the provider turned the request away before any work, so that it may be sent again. */
  readonly turnedAway: boolean;
  readonly delayMs: number | undefined;

  constructor(status: number, headers: IncomingHttpHeaders, body: string, remedies: Remedies = {}) {
    const reason = reasonFor(status, body);
    const mayHaveRun = reason === "server_error" || ALREADY_RAN.test(body);
    super(reason, `HTTP ${status}. ${remedies[reason] ?? REMEDIES[reason]}`, mayHaveRun ? undefined : NO_USAGE);
    this.turnedAway = (reason === "rate_limited" || reason === "overloaded") && headers["x-should-retry"] !== "false";
    this.delayMs = namedDelayMs(headers, body);
  }
}

/** The failure behind an error that came inside a successful response. */
export const errorInStream = (event: string): SeatFailure =>
  OVERFLOW.test(event)
    ? new SeatFailure("overflow", REMEDIES.overflow)
    : new SeatFailure(
        "stream_error",
        "The server reported an error in the middle of its reply. Try again; if it is your own, see its log.",
      );
