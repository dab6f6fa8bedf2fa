import type { Desk } from "../desk.ts";

const entry = (table: Record<string, string>, name: string): string | undefined =>
  Object.hasOwn(table, name) ? table[name] : undefined;

/** These store their text, so it is expanded when it is used. */
const LITERAL = /^\/(?:alias|set|unset)(?:\s|$)/i;

export const isCommand = (line: string): boolean => /^\/(?!\/)/.test(line);

/** An alias, with `$1` to `$9` and `$2-` filled in. One that names no argument gets them at its end. */
function withAlias(line: string, aliases: Record<string, string>): string {
  const [head = "", ...words] = line.split(/\s+/);
  const expansion = isCommand(line) && entry(aliases, head.slice(1).toLowerCase());
  if (!expansion) return line;
  if (!/\$[1-9]/.test(expansion)) return expansion + line.slice(head.length);
  return expansion.replace(/\$([1-9])(-?)/g, (_, place, rest) =>
    words.slice(place - 1, rest ? undefined : Number(place)).join(" "),
  );
}

/** The alias, then `%variables`, then in a command `$me` and its kind. What is not defined stays as typed. */
export async function expand({ saved, room, nick, runtime }: Desk, typed: string): Promise<string> {
  const aliased = withAlias(typed, saved.aliases).trim();
  if (LITERAL.test(aliased)) return aliased;
  const line = aliased.replace(/%(\w+)/g, (whole, name) => entry(saved.variables, name.toLowerCase()) ?? whole);
  if (!isCommand(aliased)) return isCommand(line) ? `/${line}` : line;
  const { mode } = room.place;
  const modes = line.includes("$region") ? (await runtime.call("world.modes", {})).modes : [];
  const region = modes.find(({ mode_id }) => mode_id === mode)?.region_id ?? "";
  const known = { me: nick, chan: room.name, mode, region, topic: room.saved.topic };
  return line.replace(/\$(\w+)/g, (whole, name) => entry(known, name) ?? whole);
}
