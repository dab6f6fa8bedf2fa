import type { BigNumber, MathNode } from "mathjs";
import { type Computed, withoutThousands } from "./computed.ts";

const N = String.raw`(-?\d+(?:\.\d+)?)`;
const LIST = String.raw`(-?[\d.]+(?:(?:,? and |, )-?[\d.]+)+)$`;
const phrase = (pattern: string): RegExp => new RegExp(pattern, "g");
const items = (list: string): string[] => list.split(/,? and |, /);
const SCALES: Record<string, string> = { hundred: "e2", thousand: "e3", million: "e6", billion: "e9", trillion: "e12" };
const SMALL = "zero one two three four five six seven eight nine ten eleven twelve".split(" ");

/** Questions whose answer is a percentage. */
const SHARES: [RegExp, string][] = [
  [phrase(`^(?:what )?percent(?:age)? of ${N} is ${N}$`), "$2 / $1 * 100"],
  [phrase(`^${N} (?:is what|as a) percent(?:age)? of ${N}$`), "$1 / $2 * 100"],
  [phrase(`^(?:the )?percent(?:age)? (?:change|increase) from ${N} to ${N}$`), "($2 - $1) / abs($1) * 100"],
  [phrase(`^(?:the )?percent(?:age)? decrease from ${N} to ${N}$`), "($1 - $2) / abs($1) * 100"],
];

const WORDINGS: [RegExp, string][] = [
  [/ ?\bper ?cent\b/g, "%"],
  [phrase(`^${N} ?% off ${N}$`), "$2 * (1 - $1 / 100)"],
  [phrase(`^(?:a )?${N} ?% tip on ${N}$`), "$1 / 100 * $2"],
  [phrase(String.raw`(\d+(?:\.\d+)?) ?% of `), "($1 / 100) * "],
  [phrase(`(?:the )?(?:square root|sqrt) (?:of )?${N}`), "sqrt($1)"],
  [phrase(`√${N}`), "sqrt($1)"],
  [phrase(String.raw`\b(sin|cos|tan)\(${N} ?(?:degrees|deg|°)\)`), "$1($2 * pi / 180)"],
  [phrase(String.raw`^(-\d+(?:\.\d+)?)(?= squared| cubed| to the power)`), "($1)"],
  [/^half of (?=[\d.]+$)/g, "0.5 * "],
  [/ squared\b|²/g, "^2"],
  [/ cubed\b|³/g, "^3"],
  [/ factorial\b/g, "!"],
  [/\b(?:raised )?to the power(?: of)?\b|\*\*/g, "^"],
  [/\bplus\b/g, "+"],
  [/\bminus\b|−/g, "-"],
  [/\b(?:times|multiplied by)\b|[×·]|(?<=[\d)] )x(?= [\d(])|(?<=[1-9]\d{0,20})x(?=\d)/g, "*"],
  [/\bdivided by\b|÷/g, "/"],
  [/\bmodulo\b/g, "mod"],
  [/\bln\b/g, "log"],
  [/π/g, "pi"],
];

const NAMES = /\b(?:sqrt|abs|sin|cos|tan|log|log2|log10|ceil|floor|round|min|max|pow|mod|pi|e)\b|(?<=\d)e(?=[+-]?\d)/g;
/** Dates, and numbers with a leading zero, are labels and not sums. */
const LABEL = /\b\d{4}([-/])\d\d?\1\d\d?\b|\b\d\d?([-/])\d\d?\2\d{4}\b|(?<![\d.e+-])0\d/;
const MAX_FACTORIAL = 1000;
const MAX_EXACT_DIGITS = 60;
const SHOWN_DIGITS = 12;

function toExpression(question: string): { expression: string; unit: string } {
  const lower = question.toLowerCase().replace(/[$€£](?=\d)/g, "");
  let text = (/(?:min|max|pow|round|log)\(/.test(lower) ? lower : withoutThousands(lower))
    .replace(phrase(String.raw`\b(?:${SMALL.join("|")})\b`), (word) => String(SMALL.indexOf(word)))
    .replace(/(?<=\d) (hundred|thousand|[mb]illion|trillion)\b/g, (_, scale: string) => SCALES[scale] ?? "")
    .replace(phrase(`^(?:the )?sum of ${LIST}`), (_, list: string) => items(list).join(" + "))
    .replace(phrase(`^(?:the )?product of ${LIST}`), (_, list: string) => items(list).join(" * "))
    .replace(phrase(`^(?:the )?(?:average|mean) of ${LIST}`), (_, list: string) => {
      return `(${items(list).join(" + ")}) / ${items(list).length}`;
    });
  const share = SHARES.find(([pattern]) => text.search(pattern) !== -1);
  for (const [pattern, replacement] of share ? [share] : WORDINGS) text = text.replace(pattern, replacement);
  return { expression: text, unit: share ? "%" : "" };
}

/** A factorial takes time in proportion to its argument, so that must be a small number, written out. */
const isRunaway = (node: MathNode): boolean =>
  "op" in node && node.op === "!" && "args" in node && !(Number(String(node.args)) <= MAX_FACTORIAL);

function shown(value: BigNumber): string {
  // The last digits carry the rounding of the steps before, as in 1 / 3 * 3.
  const settled = value.toSignificantDigits(MAX_EXACT_DIGITS + 20);
  const plain = Math.abs(settled.e) < MAX_EXACT_DIGITS;
  if (plain && settled.precision() <= MAX_EXACT_DIGITS) return settled.toFixed();
  const rounded = settled.toSignificantDigits(Math.max(SHOWN_DIGITS, plain ? settled.e + 3 : 0));
  return `about ${plain ? rounded.toFixed() : rounded.toExponential()}`;
}

/** Works out a question that is arithmetic from its first word to its last. */
export async function calculate(question: string): Promise<Computed | undefined> {
  const { expression, unit } = toExpression(question);
  const isSum =
    /^[\d\s.,+\-*/^%!()]*$/.test(expression.replace(NAMES, "")) && /.[-+*/^(!]|mod|% ?\d|^pi$/.test(expression);
  if (!isSum || LABEL.test(expression) || expression.includes("!!")) return undefined;
  const { math } = await import("./mathjs.ts");
  try {
    const tree = math.parse(expression);
    if (tree.filter(isRunaway).length > 0)
      return { problem: `A factorial must be of a number up to ${MAX_FACTORIAL}.` };
    const isTrigonometry = /sin|cos|tan/.test(expression);
    const size = (part: MathNode): number => (isTrigonometry ? part.evaluate().e : Math.abs(part.evaluate().e));
    // Innermost first. Digits that a step has lost would make a later remainder or difference wrong.
    const parts = tree
      .filter(({ type }) => type !== "SymbolNode")
      .slice(1)
      .reverse();
    if (parts.some((part) => size(part) >= MAX_EXACT_DIGITS)) {
      return { problem: `A step of ${expression} has over ${MAX_EXACT_DIGITS} digits, so the result could be wrong.` };
    }
    let value: unknown = tree.evaluate();
    if (!math.isBigNumber(value) || !value.isFinite()) return { problem: `${expression} has no finite, real value.` };
    // Pi is rounded, so sin(pi) only comes near to zero, and tan(pi / 2) only grows large.
    if (isTrigonometry && value.e > 30) return { problem: `${expression} has no finite value.` };
    if (isTrigonometry && value.e < -80) value = value.round();
    const answer = shown(value as BigNumber) + unit;
    const note = /log\([^,]*$/.test(expression) ? " (log is the natural logarithm)" : "";
    const angles = isTrigonometry ? " (angles are in radians)" : "";
    return { answer, working: `${expression} = ${answer}${note}${angles}` };
  } catch {
    return { problem: `${expression} is not a whole expression. Check its brackets and operators.` };
  }
}
