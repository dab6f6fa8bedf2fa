import { parse } from "csv-parse/sync";
import { stringify } from "csv-stringify/sync";
import fc from "fast-check";
import { expect, test } from "vitest";
import { fakeKey, testRuntime } from "../testing/nexus.ts";
import { protect, redact, scrub } from "./scrub.ts";

const pem = (kind, word = "BEGIN") => `-----${word} ${kind}PRIVATE KEY-----`;
const BODY = "TUFERSBVUCBLRVkgQk9EWQ0123456789abcdefghijklmnopqrstuvwxyzABCDEF";
const PREFIXES = [
  "sk-",
  "sk-ant-",
  "SK-",
  "xai-",
  "gsk_",
  "hf_",
  "ghp_",
  "github_pat_",
  "glpat-",
  "npm_",
  "AIza",
  "AQ.",
  "tgp_v1_",
  "xoxb-",
  "rk_live_",
  "sk_test_",
  "whsec_",
  "xapp-1-",
  "ya29.",
  "GOCSPX-",
  "pypi-AgE",
  "pplx-",
  "dop_v1_",
  "shpat_",
  "AGE-SECRET-KEY-",
  "hvs.",
  "nvapi-",
  "tskey-auth-",
  "dckr_pat_",
  "lin_api_",
  "r8_",
  `SG.${"fake0".repeat(4)}xy.`,
];

test.each([
  ["DB_PASSWORD=§", "hunter2"],
  ["export DB_PASSWORD=§ && run", "p@ss;w0rd!"],
  ["DB_PASS=§", "swordfish"],
  ["MYSQL_ROOT_PASSWORD: §", "supersecretpassword"],
  ["OPENAI_API_KEY=§", "abcdefgh"],
  ["SECRET_KEY_BASE=§", "a1b2c3d4e5f6a7b8c9"],
  ['{"password":"§","user":"x"}', "open sesame"],
  ['{\\"password\\":\\"§\\"}', "opensesame"],
  ["db:\n  password: §\n  port: 5432", "letmein"],
  ["password: § # rotate\r\n", "letmein"],
  ["'client-secret' => '§',", "a1b2c3d4e5f6"],
  ['password: str = "§"', "letmein"],
  ['env["API_KEY"] = "§"', "a1b2c3d4e5"],
  ["Server=db;Password=§;Encrypt=true", "letmein"],
  ["https://host/x?access_token=§&page=2", "a1b2c3d4e5f6"],
  ["postgres://app:§@db:5432/main", "s3cr"],
  ["redis://:§@cache", "p@ss/word"],
  ["amqps://guest:§@[::1]/", "12345678"],
  ["Authorization: Basic §", "dXNlcjpwYXNzd29yZA=="],
  ["authorization: bearer §", "abcdef0123456789.abc"],
  ["Authorization: Token §", fakeKey("")],
  ['{"Authorization": "§"}', fakeKey("")],
  ["https://hooks.slack.com/services/T01/B02/§", fakeKey("")],
  ["https://discord.com/api/webhooks/123456789012345678/§", fakeKey("")],
  ["curl -s \\\n  -u 'ann:§' https://host/", "letmein"],
  ["DSN=db;UID=ann;PWD=§;", "letmein"],
  ["mysql --password §", "s3cretvalue"],
  ["<password>§</password>", "letmein"],
  ...[
    "machine host login ann password §",
    "ENV DB_PASSWORD §",
    "requirepass §",
    "define('DB_PASSWORD', '§');",
    'link.setPassword("§")',
    '<add key="DbPassword" value="§" />',
    '{"name":"DB_PASSWORD","value":"§"}',
    "- name: DB_PASSWORD\n  value: §\n- name: PORT",
    'variable "db_password" {\r\n  default = "§"\r\n}',
    "password: |\n  §",
    "**Password:** §",
    "| password | § |",
  ].map((template) => [template, "hunter22"]),
  ...[
    'os.environ.get("API_KEY", "§")',
    'process.env.JWT_SECRET || "§"',
    "STRIPE_KEY=§",
    "APP_KEY=base64:§",
    "client-key-data: §",
    '{"auths":{"host":{"auth":"§"}}}',
    "PresharedKey = §",
  ].map((template) => [template, "Zq8vX2mKp9Lw4TnR7c=="]),
  ...[
    "mysqldump -u root -p§ shop",
    "sshpass -p '§' ssh host",
    "docker login -u ann -p § host",
    "CREATE USER ann IDENTIFIED BY '§';",
    "ALTER ROLE ann WITH PASSWORD '§';",
  ].map((template) => [template, "letmein"]),
  ["git clone https://§@host/ann/site.git", "0a1b2c3d4e5f".repeat(3)],
  ["curl https://§:@host/v1", "Zq8vX2mKp9Lw4TnR7c-_Yb"],
  ...[
    "name,url,username,password,note\nsite,https://host/,ann,§,\n",
    "Logins,2026,,\r\nOwner's name,Password,2FA?,Notes:\r\nann,§,yes,\r\n",
    "user\tpassword\t\nann\t§\t\n",
    "user,password,\r\nann,§,\r\n",
    "user\tpassword\t\tnote\nann\t§\t\tnew",
    "id|password\n1|§",
    "Password;User\r\n§;ann\r\n",
    'Export of 4 May\n\n"Title","Notes","Login Password"\n"Mail","one, two\nthree","§"',
    "user\tpassword\tage\nbob\t\t7\n\n\nann\t§\t9\n\nThanks\tall",
    "| Host | Password |\n| --- | :-: |\n| db | `§` |\n| cache | none |\n\n| Host | Owner |\n| db | platform |",
    "+----+-----------+\n| id | password  |\n+----+-----------+\n|  1 | § |\n+----+-----------+",
    " id | db_passwd\n----+-----------\n  1 | §\n(1 row)",
  ].map((template) => [template, "swordfish"]),
  ["service,API key,owner\nmaps,§,ann\nmail,not issued,bob", "Zq8vX2mKp9Lw4TnR7c"],
  ["https://host/bot123456789:§/getMe", fakeKey("AA")],
  ["Cookie: §", "theme=dark; sid=a1b2c3d4e5f6a7b8c9"],
  ["Set-Cookie: §; Path=/; HttpOnly", "JSESSIONID=A1B2C3D4E5F6A7B8C9"],
  ["curl --cookie '§' https://host/", "session=a1b2c3d4e5f6a7b8c9%3D"],
  ['{"cookie": "§"}', "a=1; connect.sid=s%3Aa1b2c3d4e5f6.a7b8c9"],
  ["https://host/v1/map?key=§&zoom=3", "a1b2c3d4e5f6a7b8c9d0"],
  ["https://host/blob?sv=2024-01-01&sig=§.", "Zm9vYmFy0WJhemJhcg%2Fab%3D"],
  ["https://host/f?X-Amz-Expires=60&amp;X-Amz-Signature=§", "0a1b2c3d4e5f".repeat(5)],
  ["My password is §. Is that strong?", "hunter2"],
  ["The password for the staging box was §, I think", "p@ssword"],
  ['the wifi passphrase is "§"', "open sesame"],
  ["Our API key is: §", "0a1b2c3d4e5f0a1b2c3d"],
  ['password = "§"', `open ${fakeKey()} sesame`],
  ['"line one\\n§"', fakeKey()],
  ["key §.", fakeKey().replace("-", "\u200b-\u2060")],
  ["§", `${pem("ENCRYPTED ")}\n${BODY}\n${pem("ENCRYPTED ", "END")}`],
  ["§", `${pem("RSA ")}\nProc-Type: 4,ENCRYPTED\nDEK-Info: AES-128-CBC,AB12\n\n${BODY}\n${BODY}\nAB==`],
  ['{"key":"§\\n"}', `${pem("")}\\n${BODY}\\n${pem("", "END")}`],
  ["id §,", `AKIA${"FAKE0KEY".repeat(2)}`],
  ["jwt §", ["eyJ", "", ""].map((start) => fakeKey(start)).join(".")],
  ...PREFIXES.map((prefix) => ["use (§) now", fakeKey(prefix)]),
])("%j loses its secret and nothing else", (template, secret) => {
  const { text, events } = scrub(template.replace("§", () => secret));
  expect(text).toBe(template.replace("§", events.at(-1)?.placeholder));
});

test.each([
  "task-queue-worker-with-a-very-long-hyphenated-name",
  "token = tokenizer.next_token()",
  "password: string",
  "login(password: string, token: Token): void",
  "password: z.string().min(8),",
  "API_KEY=${API_KEY}",
  "token: ${{ secrets.GITHUB_TOKEN }}",
  "const token = process.env.GITHUB_TOKEN;",
  "const secret = await loadSecret(name);",
  "connect(user=user, password=password)",
  "if (password === confirmation) return",
  "{ apiKey: options.apiKeyOverride, token: nextPageToken }",
  "MAX_TOKEN=4096",
  "PWD=/home/ann",
  "docker run -u ann:staff image",
  'curl -u "$USER:$TOKEN" https://host/',
  "Authorization: AWS4-HMAC-SHA256 is the scheme",
  "{ authorization: settings.oauth2AuthorizationHeader }",
  "pplx-models-that-are-online-and-current",
  "Forgot your password: click the link below",
  "postgres://app:${DB_PASSWORD}@db/main",
  "http://localhost:8080/users/ann@example.org",
  "Set-Cookie: theme=dark; Expires=Wed, 21 Oct 2026 07:28:00 GMT",
  "const cookie = serialize(name, value2);",
  "https://host/browse?key=PROJECT-12345&code=en",
  "https://host/get?key=reports/2026/quarterly0000summary.pdf",
  "The password is required, and the token is base64-encoded.",
  "A password is sha256-hashed; the password is 12-character; the password is `options.password`.",
  "The secret of good bread is 24hours of rest",
  "mkdir -p build && mysql -u root -p shop && docker run -p 8080:80 image",
  'cache_key = "userProfileCacheV2", public_key = "Zq8vX2mKp9Lw4TnR7c"',
  'headers.set("x-api-key", "utf-8"); fields("password", "email");',
  "Passwords of 12 characters pass; a password sha256-hashed is safer",
  "- name: DB_PASSWORD\n  value: ${DB_PASSWORD_2}",
  "ssh://deployment-robot-for-site2@host/site.git",
  "token,count\nhello,12\nworld,7",
  "user,has_password\nann,true\nbob,no",
  "const {\n  user,password,\n  host,port,\n} = settings;",
  "It asks for a name, a password\nand then, perhaps, a code.",
  "SELECT id,email,password\nFROM users\nORDER BY id,email,name",
  "| option | meaning |\n| --- | --- |\n| password | a string |\n| host | where to connect |",
  "field,type\nname,text\npassword,text\nemail,text",
  "Basic understanding of the tool is assumed",
  "commit 3f786850e387550fdab836ed7e6dc881de23001b",
  "e3b0c44298fc1c149afbf4c8996fb92427ae41e4649b934ca495991b7852b855",
  "123e4567-e89b-12d3-a456-426614174000",
  '"integrity": "sha512-n4cQBJ3pSk+/eyJabc9hf_ZLkq0dXNlcjpwYXNzd29yZAabcdefghijklmnopqrstuvwxyz0123456789ABCDEFGHIJ=="',
  '"js-token": "^4.0.0"',
  "family 👨‍👩‍👧 photo",
  `if (line === "${pem("")}") start();`,
])("%j is left alone", (text) => {
  expect(scrub(text)).toEqual({ text, changed: false, events: [] });
});

test("a placeholder gives only the class, numbered by first appearance, and a repeat shares it", () => {
  const [first, second, other] = [`${fakeKey()}b`, `${fakeKey()}a`, fakeKey("ghp_")];
  const [one, two] = ["<REDACTED:OPENAI_STYLE_TOKEN:1>", "<REDACTED:OPENAI_STYLE_TOKEN:2>"];
  expect(scrub(`${first} ${other} ${second} ${first}`)).toEqual({
    text: `${one} <REDACTED:GITHUB_TOKEN:1> ${two} ${one}`,
    changed: true,
    events: [
      { secret_type: "GITHUB_TOKEN", placeholder: "<REDACTED:GITHUB_TOKEN:1>" },
      { secret_type: "OPENAI_STYLE_TOKEN", placeholder: one },
      { secret_type: "OPENAI_STYLE_TOKEN", placeholder: two },
    ],
  });
});

test("no invisible character hides a key", () => {
  const all = Array.from({ length: 0x110000 }, (_, code) => String.fromCodePoint(code));
  const invisible = all.filter((character) => /\p{Cf}/u.test(character));
  expect(invisible.length).toBeGreaterThan(150);
  expect(invisible.filter((character) => !scrub(fakeKey(`sk${character}-`)).changed)).toEqual([]);
});

test("a key as a URL's user keeps its placeholder, and the password after it goes too", () => {
  const token = "https://<REDACTED:GITHUB_TOKEN:1>";
  expect(redact(redact(`https://${fakeKey("ghp_")}@host/x`))).toBe(`${token}@host/x`);
  expect(redact(`https://${fakeKey("ghp_")}:letmein@host/x`)).toBe(`${token}:<REDACTED:URL_CREDENTIAL:1>@host/x`);
});

test("lines after a key keep their numbers", () => {
  const lines = redact(`before\n${pem("")}\n${BODY}\n${pem("", "END")} tail\nafter`).split("\n");
  expect(lines).toEqual(["before", "<REDACTED:PRIVATE_KEY:1> tail", "", "", "after"]);
});

test("a credential in use is redacted whatever its shape", () => {
  protect("plain words (here)");
  expect(redact("it is plain words (here), yes")).toBe("it is <REDACTED:CREDENTIAL:1>, yes");
});

test("a stored object loses a value whose key names it a secret", async () => {
  const { object } = await testRuntime().call("world.create", {
    object_type: "note",
    payload: { db: { password: "letmein" } },
  });
  expect(object.payload).toEqual({ db: { password: "<REDACTED:ASSIGNED_SECRET:1>" } });
});

// Quadratic work on any of these would take many minutes, and so fail by the test's timeout.
test.each([
  "eyJ",
  "eyJ-",
  `${pem("")}\n`,
  "token=",
  "password:(",
  "://a:",
  "sk-",
  "Basic ",
  "curl -u ",
  "pplx-",
  "cookie: a=b; ",
  "?key=a-",
  "a_key=1",
  "password 1",
  "mysql -p",
  "password is ",
  'a,password\n"',
  "a,password\n\n",
  "key|",
  '","",key,"x\n',
  'a,key\n\n\na,key","\t\na,password\n',
  "Authorization:",
  ":",
  " ",
  "\u200b",
  'token="',
])("a megabyte of %j is scrubbed", (piece) => {
  expect(redact(`${piece.repeat(1e6 / piece.length)}\n${fakeKey("ghp_")}`)).toMatch(/<REDACTED:GITHUB_TOKEN:1>$/);
});

test("long cells neither end a table nor slow it", () => {
  const rows = `"${"line\n".repeat(20_000)}"|\n${" ".repeat(1e6)}note|\n`;
  expect(redact(`note|password\n${rows}a \\| b|swordfish`)).toMatch(/ b\|<REDACTED:SECRET_COLUMN:1>$/);
});

const noise = fc.array(
  fc.oneof(
    fc.string(),
    fc.constantFrom(
      "\n",
      " ",
      "token=",
      "password: ",
      '"',
      "://",
      "@",
      "Bearer ",
      "password is ",
      "Cookie: a=",
      "password ",
      "a_key=",
      "?sig=",
    ),
  ),
);

test("a key is gone from any text, the lines stay, and scrubbing again changes nothing", () => {
  fc.assert(
    fc.property(noise, fc.constantFrom(...PREFIXES), noise, (before, prefix, after) => {
      const text = `${before.join("")} ${fakeKey(prefix)} ${after.join("")}`;
      const once = redact(text);
      expect(once).not.toContain(fakeKey(""));
      expect(once.split("\n")).toHaveLength(text.split("\n").length);
      // Removing a secret can pair stray quotes anew, and a second pass may then take more.
      const settled = redact(text.replace(/["'`]/g, ""));
      expect(redact(settled)).toBe(settled);
    }),
    { numRuns: 2000 },
  );
});

test("a table loses its column of passwords and nothing else, however it was saved", () => {
  const other = fc.string({ unit: fc.constantFrom(...'ab ,;|\t\n"é') });
  const password = fc.string({ unit: fc.constantFrom(...'mn1 ,;|"é') }).map((middle) => `m!${middle}n`);
  const saving = fc.record({
    delimiter: fc.constantFrom(",", ";", "\t"),
    record_delimiter: fc.constantFrom("\n", "\r\n"),
    quoted: fc.boolean(),
    quoted_match: fc.constant("\n"),
  });
  fc.assert(
    fc.property(fc.array(fc.tuple(password, other, other)), fc.nat(2), saving, (rows, column, options) => {
      const turned = (row) => [...row.slice(column), ...row.slice(0, column)];
      const saved = redact(stringify([["Password", "user", "note"], ...rows].map(turned), options));
      const read = parse(saved, { delimiter: options.delimiter, columns: true });
      expect(read).toEqual(
        rows.map(([, user, note]) => ({ user, note, Password: expect.stringMatching(/^<REDACTED:\w+:\d+>$/) })),
      );
      expect(redact(saved)).toBe(saved);
    }),
    { numRuns: 300 },
  );
});
