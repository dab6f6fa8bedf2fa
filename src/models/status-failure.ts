import { SeatFailure } from "./seat.ts";

const OVERFLOW = /context (?:window|length|size)|prompt (?:length|is too long)|input token count|reduce the length/i;

const BY_STATUS: Record<number, [reason: string, remedy: string]> = {
  401: ["auth_rejected", "The credential was refused. Check the key."],
  402: ["payment_required", "The account is out of credit. Add some with the provider."],
  403: ["auth_rejected", "The credential may not use this model. Check the key and its permissions."],
  404: ["not_found", "The server has no such model or path. Check the model's name, and that it is installed."],
  429: ["rate_limited", "The rate limit or quota is used up. Wait, then run the same command again."],
};

/** The failure behind an HTTP error. The body is only searched, never shown: it may echo a prompt or a key. */
export function statusFailure(status: number, body: string): SeatFailure {
  const [reason, remedy] =
    status === 413 || OVERFLOW.test(body)
      ? ["overflow", "The prompt does not fit the model's window. Set context_tokens to its real size, or send less."]
      : (BY_STATUS[status] ??
        (status >= 500
          ? ["server_error", "The server failed. See its log, and try again."]
          : ["rejected", "The server refused the request. Check the model's name and settings."]));
  return new SeatFailure(reason, `HTTP ${status}. ${remedy}`);
}
