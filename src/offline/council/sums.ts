import { ABSTAIN, letterOf, type Task } from "../../models/task.ts";
import { compute } from "../../tools/compute/compute.ts";
import { withoutThousands } from "../../tools/compute/computed.ts";

type Worked = { choice: string; rationale: string };

const EQUATION = /^(.+?) ?(?:(?<![<>!=])==?| is equal to | equals | is )\s*(-?[\d,]*\.?\d+)\.?$/;

const plain = (text: string): string =>
  withoutThousands(text.trim().toLowerCase())
    .replace(/(\.\d*?)0+\b/, "$1")
    .replace(/\.(?!\d)/, "");

/** A figure that is the true one rounded is neither plainly right nor plainly wrong. */
function weigh(stated: string, answer: string): string {
  if (plain(stated) === answer) return "ACCEPT";
  if (![stated, answer].some((figure) => /[^\d,-]/.test(figure)))
    return BigInt(plain(stated)) === BigInt(answer) ? "ACCEPT" : "REJECT";
  const step = 10 ** -(stated.split(".")[1]?.length ?? 0);
  const gap = Math.abs(Number(plain(stated)) - Number(answer.replace("about ", "")));
  return gap >= step * 0.999 && !(answer.startsWith("about") && step < 1e-9) ? "REJECT" : ABSTAIN;
}

/** The vote on a question that is all computation. It never reads the clock, so that a receipt replays. */
export async function workOut({
  kind,
  question,
  options,
}: Extract<Task, { type: "ballot" }>): Promise<Worked | undefined> {
  const [, left = "", stated = ""] = (kind === "proposition" && EQUATION.exec(question.trim().slice(0, 600))) || [];
  const computed = await compute(kind === "proposition" ? left : question);
  if (!computed) return undefined;
  if ("problem" in computed) return { choice: ABSTAIN, rationale: computed.problem };
  const { answer, working } = computed;
  const rationale = `${working}.`;
  if (kind === "open") return { choice: answer, rationale };
  if (kind === "proposition") return { choice: weigh(stated, answer), rationale };
  const equal = options.flatMap((option, index) => (plain(option) === answer.toLowerCase() ? [letterOf(index)] : []));
  return { choice: (equal.length === 1 && equal[0]) || ABSTAIN, rationale };
}
