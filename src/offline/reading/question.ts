import { definitionOf, SHAPES } from "./shapes.ts";
import { meaningfulStems } from "./stems.ts";

/** A sentence that lacks the shape is no answer if it is `required`, and no sure answer if it is `expected`. */
type Need = "required" | "expected" | "helpful";

/** The wordings of each kind of question. The first that fits counts. */
const KINDS: [asks: RegExp, shape: RegExp, need: Need][] = [
  [/\b(?:what|which) years?\b/i, SHAPES.year, "required"],
  [/\b(?:what|which) (?:percent(?:age)?|proportion|share)\b/i, SHAPES.share, "required"],
  [/\b(?:what|which) colou?r\b/i, SHAPES.colour, "expected"],
  [/(?<=^(?:what|which)\b.{1,30})\bversion\b(?= of | is| do)/i, SHAPES.version, "expected"],
  [/\bhow long\b|\b(?:last|take)\b(?<=\bhow long\b.{1,200})/gi, SHAPES.span, "expected"],
  [/\bhow (?:many|old)\b|\bwhat age\b/i, SHAPES.number, "required"],
  [/\bhow much (?=.{0,200}\b(?:cost|pay|paid|spen[dt]|money|charge|worth)\b)/i, SHAPES.money, "required"],
  [/\bhow (?:much|far|large|big|tall|high|fast|deep|wide)\b/i, SHAPES.number, "expected"],
  [/\bhow often\b/i, SHAPES.frequency, "expected"],
  [/^(?:at )?what time\b(?! period)/i, SHAPES.clock, "expected"],
  [
    /^(?:\w+ )?when\b|\bwhen\W{0,3}$|, when\b|\b(?:what|which) (?:time|date|day|month|century|decade)\b/i,
    SHAPES.time,
    "expected",
  ],
  [/^(?:\w+ )?(?:who|whom|whose)\b|\bwhom?\W{0,3}$|, who\b/i, SHAPES.name, "expected"],
  [/^(?:\w+ )?where\b|\bwhere\W{0,3}$|, where\b/i, SHAPES.name, "helpful"],
  [/^why\b/i, SHAPES.cause, "helpful"],
  [/\b(?:called|known as|referred to as|term for|another (?:name|term|word))\b/i, SHAPES.naming, "helpful"],
];

/** Words that shape a question and say nothing of its subject. */
const FRAMING = new RegExp(
  [
    String.raw`\b(?:what|which) (?:kinds?|types?|sorts?) of\b|\bthe (?:\w+ )?names? (?:of|for)\b|\b(?:an|one) example of\b`,
    String.raw`\b(?:happen(?:s|ed)?|occur(?:s|red)?|(?:take|took) place|(?:any|some)(?:one|body|thing)|root(?= cause))\b`,
    String.raw`\b(?:please|tell me|explain|describe|summari[sz]e|according to|exactly)\b|['’](?:t|s|re|ll|ve|d)\b`,
    String.raw`\b(?:this (?:document|text|file|report)|(?:in|does) the (?:document|text|file|report))(?: say)?\b`,
  ].join("|"),
  "gi",
);
const DEFINE = /^what(?: is|'s| are) (?:an? )?(?:\w+ )??(?<!the )(\w{2,40}?)s?\??$/i;
const MAX_STEMS = 48;

export interface Question {
  /** Its subject, in order. */
  stems: string[];
  shape?: RegExp;
  need: Need;
  said: Set<string>;
}

export function readQuestion(text: string): Question {
  const [asks, shape, need = "helpful"] = KINDS.find(([form]) => text.slice(0, 1000).search(form) !== -1) ?? [];
  const subject = (asks ? text.replace(asks, " ") : text).replace(FRAMING, " ");
  const defined = DEFINE.exec(text)?.[1];
  return {
    stems: [...new Set(meaningfulStems(subject))].slice(0, MAX_STEMS),
    shape: defined ? definitionOf(defined) : shape,
    need,
    said: new Set(text.toLowerCase().match(/[\p{L}\p{N}]+(?:[,.:]\d+)*/gu)),
  };
}
