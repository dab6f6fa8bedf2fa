import { ASSIGNMENT, assignedSecret, isStandIn, SECRET_NAME } from "./assignments.ts";
import { COLUMN_HINTS, secretCells } from "./columns.ts";
import { type Locate, matching, type Span, wholeValue } from "./matching.ts";
import { BELOW_HINTS, BELOW_NAME, BESIDE_HINTS, BESIDE_NAME, isRandom, pairedSecret } from "./pairs.ts";
import { COOKIES, SIGNED_QUERY, SIGNING_PARAMETER, STATEMENT, sessionCookies, statedSecret } from "./telling.ts";

export interface Rule {
  type: string;
  /**
   * One of them matches somewhere in every such secret, in any case. Each starts with one plain, rare character and
   * looks behind, so that a quick pass over all the hints tells which rules are worth running. Together they may start
   * with 16 characters, counting both cases: past that V8 no longer skips ahead, and the pass is twice as slow.
   */
  hints: string[];
  /** Whether it reads across a line break. Such rules go first; the others see only the lines that hold a hint. */
  multiline?: boolean;
  /** The secrets in a text, in order. A multiline rule is also told which lines hold a hint. */
  find(text: string, hintedLines: Span[]): Span[];
}

/** The start of a word, also after a written-out `\n` or a percent escape. */
const START = String.raw`(?:(?<![A-Za-z0-9])|(?<=\\[nrt]|%[0-9A-F]{2}))`;

/** The look behind comes after the prefix, since a pattern that opens with plain text is searched far more quickly. */
const prefixed = (type: string, hints: string[], prefix: RegExp, rest: RegExp): Rule => ({
  type,
  hints,
  find: matching(new RegExp(`(?:${prefix.source})(?<=${START}(?:${prefix.source}))${rest.source}`, `g${prefix.flags}`)),
});

const pemEdge = (word: string): string => `-----${word} [A-Z0-9 ]{0,24}PRIVATE KEY(?: BLOCK)?-----`;
const PEM_BREAK = String.raw`(?:[\s"'>#*,-]|\\[nr]){1,80}`;
const PEM_LINES = String.raw`(?:${PEM_BREAK}(?:(?:Proc-Type|DEK-Info): [\w,-]+|[a-z0-9+/=]{16,})){1,1000}`;
const PEM_LAST_LINE = String.raw`(?:\r?\n[a-z0-9+/=]{1,15}(?=\r?\n|$))?`;

const valueIf =
  (isSecret: (value: string) => boolean): Locate =>
  (match) =>
    isSecret(match.groups?.value ?? "") ? wholeValue(match) : undefined;

const basicCredential = valueIf((value) => /^[ -~]*:[ -~]+$/.test(Buffer.from(value, "base64").toString()));
const unlessStandIn = valueIf((value) => !isStandIn(value));

/** The classes of secret, in the order in which they apply and are reported. */
export const RULES: Rule[] = [
  {
    type: "PRIVATE_KEY",
    multiline: true,
    hints: ["-(?<=KEY-|BLOCK-)----"],
    find: matching(
      new RegExp(
        `${pemEdge("BEGIN")}(?:(?:[^-]|-(?!----[BE])){0,65536}${pemEdge("END")}|${PEM_LINES}${PEM_LAST_LINE})`,
        "gi",
      ),
    ),
  },
  prefixed(
    "GITHUB_TOKEN",
    ["_(?<=gh[pousr]_|github_)"],
    /gh[pousr]_|github_pat_/,
    /(?:(?<=pat_)\w{20,}|[A-Za-z0-9]{20,})/,
  ),
  prefixed("OPENAI_STYLE_TOKEN", ["-(?<=sk-)"], /sk-/i, /[\w-]{20,}/),
  prefixed("XAI_API_KEY", ["-(?<=xai-)"], /xai-/i, /[\w-]{20,}/),
  prefixed("GROQ_API_KEY", ["_(?<=gsk_)"], /gsk_/, /[\w-]{20,}/),
  prefixed("TOGETHER_API_KEY", ["_(?<=tgp_)"], /tgp_v1_/, /[\w-]{20,}/),
  prefixed("HUGGINGFACE_TOKEN", ["_(?<=hf_)"], /hf_/, /[A-Za-z0-9]{20,}/),
  prefixed("GITLAB_TOKEN", ["-(?<=glpat-)"], /glpat-/, /[\w-]{20,}(?:\.\w{2}\.\w{9})?/),
  prefixed("NPM_TOKEN", ["_(?<=npm_)"], /npm_/, /[A-Za-z0-9]{24,}/),
  prefixed("STRIPE_SECRET", ["_(?<=[sr]k_(?=live|test)|whsec_)"], /[sr]k_(?:live|test)_|whsec_/, /[A-Za-z0-9]{16,}/),
  prefixed("SLACK_TOKEN", ["-(?<=xox.-|xapp-)"], /xox[abeprs]-|xapp-(?=\d-)/, /[A-Za-z0-9-]{16,}/),
  prefixed("GOOGLE_API_KEY", ["AIza", String.raw`AQ\.`], /AIza|AQ\./, /[\w-]{30,}/),
  prefixed("GOOGLE_OAUTH_SECRET", ["a(?<=ya)29", "-(?<=GOCSPX-)"], /ya29\.(?:c\.)?|GOCSPX-/, /[\w-]{20,}/),
  prefixed(
    "SERVICE_TOKEN",
    ["-(?<=pypi-|pplx-|SECRET-KEY-|nvapi-|tskey-|PMAK-)", "_(?<=do[opr]_|shp.._|dckr_|lin_|ntn_|r8_|sbp_|glsa_)"],
    /pypi-AgE|pplx-|AGE-SECRET-KEY-|nvapi-|tskey-|PMAK-|do[opr]_v1_|shp(?:at|ca|ss)_|dckr_pat_|lin_api_|ntn_|r8_|sbp_|glsa_/,
    /(?=[\w-]{0,256}\d)[\w-]{24,}/,
  ),
  prefixed("SENDGRID_API_KEY", [String.raw`\.(?<=SG\.)`], /SG\./, /[\w-]{20,24}\.[\w-]{30,}/),
  prefixed("VAULT_TOKEN", [String.raw`\.(?<=hv[sbr]\.)`], /hv[sbr]\./, /(?=[\w-]{0,256}\d)[\w-]{24,}/),
  prefixed("AWS_ACCESS_KEY", ["A[KS]IA"], /A[KS]IA/, /[A-Z0-9]{16}/),
  prefixed("JWT", ["J(?<=eyJ)"], /eyJ/, /(?<!eyJ[\w-]{0,64}eyJ)[\w-]{5,2048}\.[\w-]{8,}\.[\w-]{8,}/),
  { type: "BEARER_TOKEN", hints: ["Bearer"], find: matching(/Bearer[ \t]{1,8}(?<value>[\w.~+/=-]{16,})/gi) },
  {
    type: "BASIC_AUTH",
    hints: ["Basic "],
    find: matching(/Basic {1,8}(?<value>[a-z0-9+/]{6,}={0,2})/gi, basicCredential),
  },
  {
    type: "AUTHORIZATION_HEADER",
    hints: [`:(?<=Authorization["']?:)`],
    find: matching(/Authorization["']?: {0,8}["']?(?:[a-z-]{3,12} )?(?=[\w+/-]{0,64}\d)(?<value>[\w+/-]{20,}={0,2})/gi),
  },
  {
    type: "WEBHOOK_URL",
    hints: ["://(?:hooks|discord)"],
    find: matching(
      /:\/\/(?:hooks\.slack\.com\/services\/\w{1,16}\/\w{1,16}|discord(?:app)?\.com\/api\/webhooks\/\d{16,20})\/(?<value>[\w-]{20,})/g,
    ),
  },
  {
    type: "CURL_CREDENTIAL",
    multiline: true,
    hints: ["-(?<= -)(?:u|-user) "],
    // Other programs take `-u user:group`.
    find: matching(
      / -(?:u|-user) (?<=curl(?:[^\n]|\\\r?\n){0,400})["']?[^\s:]{1,128}:(?<value>[^\s"'`]{3,256})/g,
      unlessStandIn,
    ),
  },
  {
    type: "STATED_SECRET",
    hints: ["ass(?:word|phrase)", "k(?:(?<=tok)en|(?<=api k|access k|secret k)ey)"].map(
      (endOfName) => `${endOfName} (?:is|was|for|o[fn]|to)[ :]`,
    ),
    find: matching(STATEMENT, statedSecret),
  },
  {
    type: "ASSIGNED_SECRET",
    hints: [":", "="].map((sign) => String.raw`${sign}(?<=${SECRET_NAME}[\\"'\] \t]{0,43}.)`),
    find: matching(ASSIGNMENT, assignedSecret),
  },
  {
    type: "LABELLED_SECRET",
    hints: ["-(?<=--)(?:pass|token|secret|api)", ">(?<=password>|secret>|token>|key>)"],
    // A command's flag, whose value must look generated since prose mentions flags too, or an XML element.
    find: matching(
      /(?:--(?:password|token|secret|api-key) ["']?(?=[^\s"']{0,256}\d)|<(?:password|secret|token|api[_-]?key)>(?=[^\s<]{3,4096}<\/))(?<value>[^\s"'<]{3,4096})/gi,
      unlessStandIn,
    ),
  },
  { type: "NAMED_SECRET", hints: BESIDE_HINTS, find: matching(BESIDE_NAME, pairedSecret) },
  { type: "LISTED_SECRET", multiline: true, hints: BELOW_HINTS, find: matching(BELOW_NAME, pairedSecret) },
  { type: "SECRET_COLUMN", multiline: true, hints: COLUMN_HINTS, find: secretCells },
  {
    type: "COMMAND_PASSWORD",
    hints: ["-(?<= -)p", `by ["']`, "assword '"],
    // To mysql, a word after `-p` and a space is a database.
    find: matching(
      /(?: -p(?<=\b(?:mysql\w{0,8}|mariadb) [^\n|;&]{0,200})["']?| -p(?<=\b(?:sshpass|(?:docker|podman) login[^\n|;&]{0,200}) -p) ?["']?|identified by ["']|password '(?<=(?:with|encrypted|login) password '))(?<value>[^\s"'`]{3,256})/gi,
      unlessStandIn,
    ),
  },
  {
    type: "TELEGRAM_TOKEN",
    hints: [String.raw`:(?<=\d{8}:)AA`],
    find: matching(/:(?<=\d{8}:)(?<value>AA[\w-]{30,})/g),
  },
  { type: "COOKIE", hints: [String.raw`k(?<=cook)ie[\\"': =]`], find: matching(COOKIES, sessionCookies) },
  { type: "URL_SECRET", hints: [`=(?<=[?&;]${SIGNING_PARAMETER}=)`], find: matching(SIGNED_QUERY) },
  {
    type: "URL_TOKEN",
    hints: [String.raw`://[\w-]{20,256}[:@]`],
    find: matching(/:\/\/(?<value>[\w-]{20,256})(?=(?::[^\s@/]{0,256})?@[\w[$])/g, valueIf(isRandom)),
  },
  {
    type: "URL_CREDENTIAL",
    hints: [String.raw`://[^\s:/]{0,256}:`],
    // Digits and then a slash are a port, not the start of a password. Nor does one start inside a placeholder.
    find: matching(
      /:\/\/(?:<REDACTED:\w+:\d+>|[^\s:/[]){0,256}(?<!<REDACTED|<REDACTED:\w+):(?!\d+[/?#,])(?<value>[^\s"'@]{1,256}(?:@[^\s"'@,;?]{1,64}){0,4})(?=@[\w[$])/g,
      unlessStandIn,
    ),
  },
];
