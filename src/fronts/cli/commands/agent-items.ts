import { type Command, InvalidArgumentError } from "commander";
import type { InputOf } from "../../../runtime/runtime.ts";

type Item = NonNullable<InputOf<"agent.job">["items"]>[number];
type Hook = NonNullable<NonNullable<Item["completion_check"]>["hooks"]>[number];

export const CHECK_FORMS = `
A --check belongs to the --item before it, or to the title if there is none. An item with no check is judged.
  file_exists:PATH
  content_contains:PATH:TEXT
  content_matches:PATH:REGEX
  command_exits_zero:COMMAND
  http_status_is:[STATUS:]URL
  judgement:CRITERION
  operator_attested`;

function hookOf(name: string, argument: string): Hook {
  const [, head = "", tail = ""] = /^([^:]*):?(.*)$/s.exec(argument) ?? [];
  const form = CHECK_FORMS.split(/\s+/).find((each) => each.startsWith(`${name}:`));
  if (form && !(name.startsWith("content_") ? head && tail : argument))
    throw new InvalidArgumentError(`Write it as ${form}`);
  switch (name) {
    case "file_exists":
      return { name, args: { path: argument } };
    case "content_contains":
    case "content_matches":
      return { name: "content_contains", args: { path: head, needle: tail, isRegex: name === "content_matches" } };
    case "command_exits_zero":
      return { name, args: { command: argument } };
    case "http_status_is":
      return { name, args: /^\d{3}$/.test(head) ? { url: tail, status: Number(head) } : { url: argument } };
    case "operator_attested":
    case "step_acknowledged":
      return { name };
    default:
      throw new InvalidArgumentError(`There is no check "${name}"`);
  }
}

/** Adds --item and --check, whose order matters. Gives the function that reads them, once the title is known. */
export function withItems(command: Command): (title: string) => Item[] {
  const items: Item[] = [];
  command
    .option("--item <text>", "something to do (repeatable)", (description) => void items.push({ description }))
    .option("--check <hook:arg>", "how the item passes (repeatable)", (written) => {
      const [, name = "", argument = ""] = /^\s*([^:]*):?\s*(.*)$/s.exec(written) ?? [];
      if (items.length === 0) items.push({ description: "" });
      const item = items.at(-1) as Item;
      const check = item.completion_check ?? {};
      const kind = name.trim().toLowerCase().replaceAll("-", "_").replace("judgment", "judgement");
      const criterion = [check.judgement?.criterion, argument].filter(Boolean).join(" And: ");
      item.completion_check =
        kind === "judgement"
          ? { ...check, judgement: { criterion } }
          : { ...check, hooks: [...(check.hooks ?? []), hookOf(kind, argument)] };
    });
  return (title) => items.map((item) => ({ ...item, description: item.description || title }));
}
