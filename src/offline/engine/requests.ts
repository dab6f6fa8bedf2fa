import type { Call } from "../../tools/loop/step.ts";

const QUOTED = String.raw`"[^"]*"|'[^']*'|\x60[^\x60]*\x60`;
/** A path must look like one, or "show me the money" would be a request for a file. */
const FILE = String.raw`(?:the )?(?:file )?(?<path>${QUOTED}|(?<=file )\S+|\S*[./]\S*[\w/]|README|LICENSE|Makefile|Dockerfile|it|that)`;
const FOLDER = String.raw`(?:the )?(?:(?:folder|directory) )?(?<path>${QUOTED}|\S+?)(?: folder| directory)?`;
const HERE = "(?: here| in (?:this|the current) (?:folder|directory))?";
const SHOW = "(?:show(?: me)?|list|what are|display)(?: all)?(?: the| my)?";

type Fields = Record<string, string>;
type Rule = [pattern: string, tool: string, fixed?: Fields | ((found: Fields) => Fields)];

const EXTENSIONS: Fields = {
  markdown: "md",
  python: "py",
  typescript: "ts",
  javascript: "js",
  text: "txt",
  rust: "rs",
  ruby: "rb",
};
const literal = ({ pattern = "", ...rest }: Fields): Fields => ({
  ...rest,
  pattern: pattern.replace(/[\\^$.*+?()[\]{}|]/g, "\\$&"),
});

/** The most specific first. A rule must match the whole request. */
const RULES: Rule[] = [
  [`(?:add|create) (?:a )?(?:todo|to-do|task):? (?<text>.+)`, "todos", { action: "add" }],
  [`(?:todo:|remind me to) (?<text>.+)`, "todos", { action: "add" }],
  [`add (?<text>.+) to my (?:todos|to-?do list)`, "todos", { action: "add" }],
  [
    String.raw`(?:finish|complete|done with|mark) (?:todo|task) #?(?<id>\d+)(?: (?:as )?done)?`,
    "todos",
    { action: "done" },
  ],
  [`(?:${SHOW} )?(?:todos|to-dos|to-?do list|tasks)`, "todos"],
  [`(?:(?:add|take|make) a note(?::| that)?|note:) (?<text>.+)`, "notes", { action: "add" }],
  [String.raw`(?:archive|delete|remove) note #?(?<id>\d+)`, "notes", { action: "archive" }],
  [`(?:${SHOW} )?notes`, "notes"],
  [`(?:(?:run|execute) (?:the command |(?!(?:the|my|our|an?|all) ))|\\$ |!)(?<command>.+)`, "shell"],
  [`git (?<command>.+)`, "git"],
  [`(?:${SHOW} )?(?:diff|changes)|what(?: has|'s)? changed`, "diff"],
  [`${SHOW} (?:recent|last|latest) commits`, "git", { command: "log -10 --oneline" }],
  [`(?:${SHOW} )?(?:sysinfo|system info(?:rmation)?)`, "sysinfo"],
  [
    `(?:what(?: is|'s) )?(?:the )?(?<action>md5|sha1|sha256|sha512)(?: hash)?(?: of)? (?<input>${QUOTED}|[^./]+)`,
    "hash",
  ],
  [
    `(?<code>base64|hex|url)[ -](?<way>encode|decode) (?<input>.+)`,
    "hash",
    ({ code, way, input = "" }) => ({ action: `${code}_${way}`.toLowerCase(), input }),
  ],
  [`(?:${SHOW} )?(?:(?:folder|directory|file|project) )?(?:tree|structure)(?: (?:of )?${FOLDER})?`, "tree"],
  [`(?:ls|${SHOW} files|what(?: files are|'s| is)(?= here| in this (?:folder|dir)))${HERE}`, "ls"],
  [`(?:ls|${SHOW} files in|what files are in) ${FOLDER}`, "ls"],
  [
    String.raw`(?:find|${SHOW})(?: all)?(?: the)? \*?\.?(?<type>\w+) files(?: in ${FOLDER})?`,
    "glob",
    ({ type = "", ...rest }) => ({ ...rest, pattern: `*.${EXTENSIONS[type.toLowerCase()] ?? type.toLowerCase()}` }),
  ],
  [
    String.raw`(?:find|where is|glob)(?: the| a| all)?(?: files?(?: named| called| matching)?)? (?<pattern>\S*[.*]\S+)(?: in ${FOLDER})?`,
    "glob",
  ],
  [`grep (?:for )?(?<pattern>${QUOTED}|\\S+)(?: (?:in )?${FOLDER})?`, "grep"],
  [
    `(?:search(?: the files)? for|which files (?:contain|mention)|find(?= ["'\`])) (?<pattern>${QUOTED}|.+?)(?: in ${FOLDER})?`,
    "grep",
    literal,
  ],
  [String.raw`(?:show(?: me)?|read) (?:the )?first (?<limit>\d+) lines of ${FILE}`, "read"],
  [String.raw`what(?: is|'s) in (?<path>\S+/)`, "ls"],
  [`(?:read|cat|open|print|display|show(?: me)?|what(?: is|'s) in)(?: the contents? of)? ${FILE}`, "read"],
  [
    `(?:create|make|write) (?:a |the )?(?:new )?(?:file )?(?:called |named )?${FILE} (?:with(?: the)?(?: text| contents?)?|containing|saying):? (?<content>.+)`,
    "write",
  ],
  [String.raw`what(?: is|'s) in (?<path>[\w-]+)`, "ls"],
  [`(?:write|save) (?<content>${QUOTED}) (?:to|in|into) ${FILE}`, "write"],
  [`replace (?<old>${QUOTED}|\\S+) with (?<new>${QUOTED}|\\S+) in ${FILE}`, "edit"],
  [
    `(?:mkdir|(?:create|make) (?:a |the )?(?:new )?(?:folder|directory)(?: called| named)?) (?<path>${QUOTED}|\\S+)`,
    "mkdir",
  ],
  [String.raw`(?:fetch|get) (?<url>https?://\S+)`, "fetch"],
];

const MAX_CHARS = 4000;
const WHOLLY_QUOTED = new RegExp(`^(?:${QUOTED})$`);
/** In these, the last mark is the user's own text. */
const VERBATIM = new Set(["shell", "git", "write", "hash"]);
const COMPILED = RULES.map(([pattern, tool, fixed]) => ({ form: new RegExp(`^(?:${pattern})$`, "is"), tool, fixed }));

function readOne(request: string, lastPath: string | undefined): Call | undefined {
  const bare = request.replace(/(?:,? please)?(?:\?|(?<=[\w"'])\.)?$/i, "");
  for (const { form, tool, fixed } of COMPILED) {
    const match = (VERBATIM.has(tool) && form.exec(request)) || form.exec(bare);
    if (!match) continue;
    const found: Fields = {};
    for (const [name, value] of Object.entries(match.groups ?? {})) {
      if (value !== undefined) found[name] = WHOLLY_QUOTED.test(value) ? value.slice(1, -1) : value;
    }
    if (found.action) found.action = found.action.toLowerCase();
    if (/^(?:it|that)$/i.test(match.groups?.path ?? "")) {
      if (!lastPath) return undefined;
      found.path = lastPath;
    }
    return { tool, args: typeof fixed === "function" ? fixed(found) : { ...found, ...fixed } };
  }
  return undefined;
}

/** The tool calls that a request in plain words asks for. "It" is the last file named. */
export function readRequest(message: string, lastPath: string | undefined): Call[] | undefined {
  if (message.length > MAX_CHARS) return undefined;
  const request = message.replace(/^(?:please |can you |could you |now )+/i, "");
  const calls: Call[] = [];
  // Only outside quotes, which an even number of marks ahead shows.
  const parts = request.split(/,? (?:and then|then|and) (?=(?:[^"`]*["`][^"`]*["`])*[^"`]*$)/i);
  for (const part of parts) {
    const call = readOne(part, pathIn(calls) ?? lastPath);
    if (call) calls.push(call);
  }
  if (calls.length === parts.length) return calls;
  const whole = readOne(request, lastPath);
  return whole && [whole];
}

export const pathIn = (calls: Call[]): string | undefined =>
  calls.findLast(({ tool }) => ["read", "write", "edit"].includes(tool))?.args.path as string | undefined;
