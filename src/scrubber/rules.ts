import { ASSIGNMENT, assignedSecret, isStandIn, SECRET_NAME } from "./assignments.ts";
import { BELOW_HINT, BELOW_NAME, BESIDE_HINT, BESIDE_NAME, pairedSecret } from "./pairs.ts";
import { COOKIES, SIGNED_QUERY, SIGNING_PARAMETER, STATEMENT, sessionCookies, statedSecret } from "./telling.ts";

export interface Rule {
  type: string;
  /**
   * Matches somewhere in every such secret, in any case. It starts at a rare character and looks behind, so that
   * one quick pass over all the hints tells which patterns are worth running. Together they may start at 16
   * characters, counting both cases: past that V8 no longer skips ahead, and the pass is twice as slow.
   */
  hint: string;
  /** Global. No repeat may restart inside text that it has already crossed without a bound. */
  pattern: RegExp;
  /** Whether it reads across a line break. Such rules go first; the others see only the lines that hold a hint. */
  multiline?: boolean;
  /** The part of a match that is secret, if any. Default: the group `value`, which ends the match, else all of it. */
  locate?: (match: RegExpExecArray) => [start: number, end: number] | undefined;
}

/** The start of a word, also after a written-out `\n` or a percent escape. */
const START = String.raw`(?:(?<![A-Za-z0-9])|(?<=\\[nrt]|%[0-9A-F]{2}))`;

/** The look behind comes after the prefix, since a pattern that opens with plain text is searched far more quickly. */
const prefixed = (type: string, hint: string, prefix: RegExp, rest: RegExp): Rule => ({
  type,
  hint,
  pattern: new RegExp(`(?:${prefix.source})(?<=${START}(?:${prefix.source}))${rest.source}`, `g${prefix.flags}`),
});

const pemEdge = (word: string): string => `-----${word} [A-Z0-9 ]{0,24}PRIVATE KEY(?: BLOCK)?-----`;
const PEM_BREAK = String.raw`(?:[\s"'>#*,-]|\\[nr]){1,80}`;
const PEM_LINES = String.raw`(?:${PEM_BREAK}(?:(?:Proc-Type|DEK-Info): [\w,-]+|[a-z0-9+/=]{16,})){1,1000}`;
const PEM_LAST_LINE = String.raw`(?:\r?\n[a-z0-9+/=]{1,15}(?=\r?\n|$))?`;

function basicCredential(match: RegExpExecArray): [number, number] | undefined {
  const value = match.groups?.value ?? "";
  const end = match.index + match[0].length;
  return /^[ -~]*:[ -~]+$/.test(Buffer.from(value, "base64").toString()) ? [end - value.length, end] : undefined;
}

function unlessStandIn(match: RegExpExecArray): [number, number] | undefined {
  const value = match.groups?.value ?? "";
  const end = match.index + match[0].length;
  return isStandIn(value) ? undefined : [end - value.length, end];
}

/** The classes of secret, in the order in which they apply and are reported. */
export const RULES: Rule[] = [
  {
    type: "PRIVATE_KEY",
    multiline: true,
    hint: "-(?<=KEY-|BLOCK-)----",
    pattern: new RegExp(
      `${pemEdge("BEGIN")}(?:(?:[^-]|-(?!----[BE])){0,65536}${pemEdge("END")}|${PEM_LINES}${PEM_LAST_LINE})`,
      "gi",
    ),
  },
  prefixed(
    "GITHUB_TOKEN",
    "_(?<=gh[pousr]_|github_)",
    /gh[pousr]_|github_pat_/,
    /(?:(?<=pat_)\w{20,}|[A-Za-z0-9]{20,})/,
  ),
  prefixed("OPENAI_STYLE_TOKEN", "-(?<=sk-)", /sk-/i, /[\w-]{20,}/),
  prefixed("XAI_API_KEY", "-(?<=xai-)", /xai-/i, /[\w-]{20,}/),
  prefixed("GROQ_API_KEY", "_(?<=gsk_)", /gsk_/, /[\w-]{20,}/),
  prefixed("TOGETHER_API_KEY", "_(?<=tgp_)", /tgp_v1_/, /[\w-]{20,}/),
  prefixed("HUGGINGFACE_TOKEN", "_(?<=hf_)", /hf_/, /[A-Za-z0-9]{20,}/),
  prefixed("GITLAB_TOKEN", "-(?<=glpat-)", /glpat-/, /[\w-]{20,}(?:\.\w{2}\.\w{9})?/),
  prefixed("NPM_TOKEN", "_(?<=npm_)", /npm_/, /[A-Za-z0-9]{24,}/),
  prefixed("STRIPE_SECRET", "_(?<=[sr]k_(?=live|test)|whsec_)", /[sr]k_(?:live|test)_|whsec_/, /[A-Za-z0-9]{16,}/),
  prefixed("SLACK_TOKEN", "-(?<=xox.-|xapp-)", /xox[abeprs]-|xapp-(?=\d-)/, /[A-Za-z0-9-]{16,}/),
  prefixed("GOOGLE_API_KEY", String.raw`AIza|AQ\.`, /AIza|AQ\./, /[\w-]{30,}/),
  prefixed("GOOGLE_OAUTH_SECRET", "a(?<=ya)29|-(?<=GOCSPX-)", /ya29\.(?:c\.)?|GOCSPX-/, /[\w-]{20,}/),
  prefixed(
    "SERVICE_TOKEN",
    "-(?<=pypi-|pplx-|SECRET-KEY-|nvapi-|tskey-|PMAK-)|_(?<=do[opr]_|shp.._|dckr_|lin_|ntn_|r8_|sbp_|glsa_)",
    /pypi-AgE|pplx-|AGE-SECRET-KEY-|nvapi-|tskey-|PMAK-|do[opr]_v1_|shp(?:at|ca|ss)_|dckr_pat_|lin_api_|ntn_|r8_|sbp_|glsa_/,
    /(?=[\w-]{0,256}\d)[\w-]{24,}/,
  ),
  prefixed("SENDGRID_API_KEY", String.raw`\.(?<=SG\.)`, /SG\./, /[\w-]{20,24}\.[\w-]{30,}/),
  prefixed("VAULT_TOKEN", String.raw`\.(?<=hv[sbr]\.)`, /hv[sbr]\./, /(?=[\w-]{0,256}\d)[\w-]{24,}/),
  prefixed("AWS_ACCESS_KEY", "A[KS]IA", /A[KS]IA/, /[A-Z0-9]{16}/),
  prefixed("JWT", "J(?<=eyJ)", /eyJ/, /(?<!eyJ[\w-]{0,64}eyJ)[\w-]{5,2048}\.[\w-]{8,}\.[\w-]{8,}/),
  { type: "BEARER_TOKEN", hint: "Bearer", pattern: /Bearer[ \t]{1,8}(?<value>[\w.~+/=-]{16,})/gi },
  {
    type: "BASIC_AUTH",
    hint: "Basic ",
    pattern: /Basic {1,8}(?<value>[a-z0-9+/]{6,}={0,2})/gi,
    locate: basicCredential,
  },
  {
    type: "AUTHORIZATION_HEADER",
    hint: `:(?<=Authorization["']?:)`,
    pattern: /Authorization["']?: {0,8}["']?(?:[a-z-]{3,12} )?(?=[\w+/-]{0,64}\d)(?<value>[\w+/-]{20,}={0,2})/gi,
  },
  {
    type: "WEBHOOK_URL",
    hint: "://(?:hooks|discord)",
    pattern:
      /:\/\/(?:hooks\.slack\.com\/services\/\w{1,16}\/\w{1,16}|discord(?:app)?\.com\/api\/webhooks\/\d{16,20})\/(?<value>[\w-]{20,})/g,
  },
  {
    type: "CURL_CREDENTIAL",
    multiline: true,
    hint: "-(?<= -)(?:u|-user) ",
    // Other programs take `-u user:group`.
    pattern: / -(?:u|-user) (?<=curl(?:[^\n]|\\\r?\n){0,400})["']?[^\s:]{1,128}:(?<value>[^\s"'`]{3,256})/g,
    locate: unlessStandIn,
  },
  {
    type: "STATED_SECRET",
    hint: "(?:ass(?:word|phrase)|k(?<=tok)en|k(?<=api k|access k|secret k)ey) (?:is|was|for|o[fn]|to)[ :]",
    pattern: STATEMENT,
    locate: statedSecret,
  },
  {
    type: "ASSIGNED_SECRET",
    hint: String.raw`[:=](?<=${SECRET_NAME}[\\"'\] \t]{0,43}.)`,
    pattern: ASSIGNMENT,
    locate: assignedSecret,
  },
  {
    type: "LABELLED_SECRET",
    hint: "-(?<=--)(?:pass|token|secret|api)|>(?<=password>|secret>|token>|key>)",
    // A command's flag, whose value must look generated since prose mentions flags too, or an XML element.
    pattern:
      /(?:--(?:password|token|secret|api-key) ["']?(?=[^\s"']{0,256}\d)|<(?:password|secret|token|api[_-]?key)>(?=[^\s<]{3,4096}<\/))(?<value>[^\s"'<]{3,4096})/gi,
    locate: unlessStandIn,
  },
  { type: "NAMED_SECRET", hint: BESIDE_HINT, pattern: BESIDE_NAME, locate: pairedSecret },
  { type: "LISTED_SECRET", multiline: true, hint: BELOW_HINT, pattern: BELOW_NAME, locate: pairedSecret },
  {
    type: "COMMAND_PASSWORD",
    hint: `-(?<= -)p|by ["']|assword '`,
    // To mysql, a word after `-p` and a space is a database.
    pattern:
      /(?: -p(?<=\b(?:mysql\w{0,8}|mariadb) [^\n|;&]{0,200})["']?| -p(?<=\b(?:sshpass|(?:docker|podman) login[^\n|;&]{0,200}) -p) ?["']?|identified by ["']|password '(?<=(?:with|encrypted|login) password '))(?<value>[^\s"'`]{3,256})/gi,
    locate: unlessStandIn,
  },
  { type: "TELEGRAM_TOKEN", hint: String.raw`:(?<=\d{8}:)AA`, pattern: /:(?<=\d{8}:)(?<value>AA[\w-]{30,})/g },
  { type: "COOKIE", hint: String.raw`k(?<=cook)ie[\\"': =]`, pattern: COOKIES, locate: sessionCookies },
  { type: "URL_SECRET", hint: `=(?<=[?&;]${SIGNING_PARAMETER}=)`, pattern: SIGNED_QUERY },
  {
    type: "URL_CREDENTIAL",
    hint: String.raw`://[^\s:/]{0,256}:`,
    // Digits and then a slash are a port, not the start of a password. Nor does one start inside a placeholder.
    pattern:
      /:\/\/(?:<REDACTED:\w+:\d+>|[^\s:/[]){0,256}(?<!<REDACTED|<REDACTED:\w+):(?!\d+[/?#,])(?<value>[^\s"'@]{1,256}(?:@[^\s"'@,;?]{1,64}){0,4})(?=@[\w[$])/g,
    locate: unlessStandIn,
  },
];
