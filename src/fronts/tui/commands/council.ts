import { invalid } from "../../../core/errors.ts";
import { plural } from "../../../core/text.ts";
import type { InputOf } from "../../../runtime/runtime.ts";
import { renderPreview } from "../../cli/render-preview.ts";
import type { Scene } from "../desk.ts";
import { block, typed } from "../screen/entries.ts";
import { verdictCard } from "../screen/verdict-card.ts";
import { type Command, oneOf } from "./command.ts";
import { storeDocument } from "./evidence.ts";

type Question = Pick<InputOf<"council.ask">, "kind" | "options" | "evidence_refs">;

const PROCEDURES = ["adaptive", "vote", "hats"] as const;
const KINDS = ["open", "proposition"] as const;

function requestFor({ desk, room }: Scene, text: string, { evidence_refs = [], ...form }: Question) {
  room.requireCouncil();
  const { topic, evidence, game } = room.saved;
  const { options, kind, procedure } = desk.saved;
  if (!text && !topic) throw invalid("There is no question. Type one, or set one with /topic.");
  if (desk.roster.members.length === 0) throw invalid("Nobody is seated. Choose with /seats or /setup.");
  return {
    question: text || topic,
    ...(form.kind ? form : options.length > 0 ? { options } : { kind: oneOf(kind, KINDS) }),
    procedure: oneOf(procedure, PROCEDURES),
    mode: room.place.mode,
    evidence_refs: [...evidence.map(({ ref }) => ref), ...(game ? [game.ref] : []), ...evidence_refs],
  };
}

async function hold(scene: Scene, text: string, question: Question = {}): Promise<void> {
  const { desk, room, call } = scene;
  const { sitters, members } = desk.roster;
  const request = requestFor(scene, text, question);
  room.show(typed(`<${desk.nick}>`, request.question));
  // Only `council.run` takes members under nicks of their own; only `council.ask` knows their track record.
  const verdict = sitters.some(({ nick }) => nick)
    ? await call("council.run", { ...request, members })
    : await call("council.ask", { ...request, seats: sitters.map(({ seat }) => seat) });
  if (request.options === desk.saved.options) desk.saved.options = [];
  desk.spend(verdict.usage);
  room.saved.receipt = verdict.receipt_ref;
  room.show(verdictCard(verdict), { fromTop: true });
}

export const COUNCIL_COMMANDS: Command[] = [
  {
    name: "ask",
    usage: "[QUESTION]",
    summary: "ask the Council, as plain text does; alone, ask the topic",
    also: ["council"],
    pace: "turn",
    quiet: true,
    run: (scene, text) => hold(scene, text),
  },
  {
    name: "judge",
    usage: "[CLAIM]",
    summary: "have the Council accept or reject a claim",
    pace: "turn",
    quiet: true,
    run: (scene, text) => hold(scene, text, { kind: "proposition" }),
  },
  {
    name: "follow",
    usage: "QUESTION",
    summary: "follow on from this room's last verdict",
    pace: "turn",
    quiet: true,
    async run(scene, text) {
      const { documents, evidence_refs } = await scene.call("history.follow_up", {
        ref: scene.room.saved.receipt ?? "last",
      });
      const recaps = await Promise.all(documents.map((document) => storeDocument(scene, document)));
      await hold(scene, text, { evidence_refs: [...recaps, ...evidence_refs] });
    },
  },
  {
    name: "options",
    usage: "[A | B | ...]",
    summary: "make the next question a choice; alone, drop the options",
    run({ desk, room }, text) {
      const options = text.split(text.includes("|") ? "|" : /[,\n]/).flatMap((option) => option.trim() || []);
      if (options.length === 1) throw invalid("A choice needs two options or more. Write /options yes | no");
      desk.saved.options = options;
      const listed = `The next question has ${plural(options.length, "option")}: ${options.join(" | ")}`;
      room.note(options.length > 0 ? listed : "The next question has no options.");
    },
  },
  {
    name: "kind",
    usage: KINDS.join("|"),
    summary: "treat plain text as a question or as a claim",
    complete: () => [...KINDS],
    run({ desk, room }, word) {
      desk.saved.kind = oneOf(word, KINDS);
      room.note(`Plain text is now ${desk.saved.kind === "open" ? "an open question" : "a claim to judge"}.`);
    },
  },
  {
    name: "procedure",
    usage: PROCEDURES.join("|"),
    summary: "choose how the seats deliberate; in hats they talk before they vote",
    complete: () => [...PROCEDURES],
    run({ desk, room }, word) {
      desk.saved.procedure = oneOf(word, PROCEDURES);
      room.note(`The procedure is now ${desk.saved.procedure}.`);
    },
  },
  {
    name: "preview",
    usage: "[QUESTION]",
    summary: "show what would be sent to whom, and its likely cost",
    pace: "turn",
    async run(scene, text) {
      const seats = scene.desk.roster.sitters.map(({ seat }) => seat);
      const preview = await scene.call("council.preview", { ...requestFor(scene, text, {}), seats });
      scene.room.show(block((style) => renderPreview(preview, style)));
    },
  },
];
