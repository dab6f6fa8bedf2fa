import { invalid } from "../../../core/errors.ts";
import { PHASES } from "../../../council/prompts.ts";
import type { Session } from "../../../council/session.ts";
import { libraryOf } from "../../../runtime/library.ts";
import { isStoredRef } from "../../cli/refs.ts";
import { renderHistory, renderRecord, renderVerification } from "../../cli/render-history.ts";
import { writeOutput } from "../../cli/write-output.ts";
import { choiceInWords } from "../../verdict-words.ts";
import type { Scene } from "../desk.ts";
import { block, json, notice, speech } from "../screen/entries.ts";
import { verdictCard } from "../screen/verdict-card.ts";
import { borrowed } from "./borrowed.ts";
import { type Command, pathOf, wordsOf } from "./command.ts";

const refOf = ({ room }: Scene, given: string): string => given || (room.saved.receipt ?? "last");

/** A file to write. The dash that means stdout on the command line would tear the screen. */
export const outputPath = (path: string): string => (path === "-" ? "./-" : path);

export const RECORD_COMMANDS: Command[] = [
  {
    name: "history",
    usage: "[WORDS]",
    summary: "search past Councils",
    async run({ room, call }, query) {
      const found = await call("history.search", { query });
      room.show(
        block((style) => renderHistory(found, style)),
        { fromTop: true },
      );
    },
  },
  {
    name: "show",
    usage: "[REF]",
    summary: "show a past verdict; alone, this room's last",
    async run(scene, ref) {
      const record = await scene.call("history.show", { ref: refOf(scene, ref) });
      if (record.type === "review")
        return scene.room.show(
          block((style) => renderRecord(record, style)),
          { fromTop: true },
        );
      const parts = [notice(record.question), verdictCard(record)];
      scene.room.show((width) => parts.flatMap((draw) => draw(width)), { fromTop: true });
    },
  },
  {
    name: "ballots",
    usage: "[REF]",
    summary: "read all that each seat said, and how it voted",
    async run(scene, ref) {
      const record = await scene.call("history.show", { ref: refOf(scene, ref) });
      if (record.type === "review") throw invalid("That is a review. Read it with /show.");
      const { object } = await scene.call("world.inspect", { object_ref: record.session_ref });
      const talk = Object.entries((object.payload as Session).phase_submissions);
      const inOrder = Object.keys(PHASES).flatMap((phase) => talk.filter(([name]) => name === phase));
      const rounds = { "first ballot": record.first_ballot?.ballots ?? [], ballot: record.ballots };
      const parts = [
        ...inOrder.flatMap(([phase, said]) => said.map(({ member_id, content }) => speech(member_id, content, phase))),
        ...Object.entries(rounds).flatMap(([round, ballots]) =>
          ballots.map(({ member_id, choice, rationale }) =>
            speech(member_id, rationale, `${round}: ${choiceInWords(choice, record)}`),
          ),
        ),
      ];
      scene.room.show((width) => parts.flatMap((draw) => draw(width)), { fromTop: true });
    },
  },
  {
    name: "verify",
    usage: "[REF or FILE]",
    summary: "check a receipt",
    complete: () => "path",
    async run(scene, text) {
      const name = refOf(scene, pathOf(text));
      const outcome = await libraryOf(scene.desk.runtime).verify(isStoredRef(name) ? { ref: name } : { path: name });
      scene.room.show(
        block((style) => renderVerification(outcome, false, style)),
        { fromTop: true },
      );
    },
  },
  {
    name: "export",
    usage: "FILE [REF]",
    summary: "write a signed receipt, with all of its evidence",
    complete: () => "path",
    async run(scene, words) {
      const [path = "", ref = ""] = wordsOf(words);
      const { text, fingerprint } = await libraryOf(scene.desk.runtime).export(refOf(scene, ref));
      writeOutput(outputPath(path), text);
      scene.room.note(`Wrote ${path}, signed by ${fingerprint}. It holds all of the evidence.`);
    },
  },
  borrowed(
    {
      name: "steno",
      usage: "[status|list|inspect|verify|summary|export]",
      summary: "read the ledger of model outputs",
    },
    async () => (await import("../../cli/commands/stenographer.ts")).stenographer,
  ),
  {
    name: "steno list",
    usage: "[N]",
    summary: "list the latest records",
    async run({ room, call }, count) {
      const { records } = await call("stenographer.list", { limit: Number(count || 10) });
      room.show(json(records), { fromTop: true });
    },
  },
  borrowed(
    {
      name: "call",
      usage: "OPERATION ['JSON']",
      summary: "run any operation",
      complete: async ({ runtime }) => (await runtime.operations()).map(({ name }) => name),
    },
    async () => (await import("../../cli/commands/call.ts")).call,
  ),
];
