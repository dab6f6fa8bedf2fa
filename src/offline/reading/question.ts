import { meaningfulStems } from "./stems.ts";

const NUMBER = String.raw`(?:\d[\d,.]{0,20}|\b(?:one|two|three|four|five|six|seven|eight|nine|ten|eleven|twelve|\w{3,5}teen|(?:twen|thir|for|fif|six|seven|eigh|nine)ty|hundred|thousand|[mb]illion|dozen|half|twice|once|single|both)s?\b)`;
const YEAR = String.raw`\b(?:1\d{3}|20\d\d)s?\b|\b\d{1,4} (?:BCE?|AD|CE|BP)\b|\bAD \d+`;
const MONTH =
  "Jan(?:uary)?|Feb(?:ruary)?|March|April|June|July|Aug(?:ust)?|Sept(?:ember)?|Oct(?:ober)?|Nov(?:ember)?|Dec(?:ember)?";
const TIME = String.raw`${YEAR}|\b(?:${MONTH}|\d+ May|May \d+|\w{3,6}days?|today|tomorrow|yesterday|century|ago|noon|midnight|daily|weekly|monthly|Q[1-4])\b|\d\d?:\d\d|\d ?[ap]\.?m\b|\d/\d`;
const SPAN = String.raw`(?:${NUMBER}|\b(?:an?|few|several|many))[ -]?(?:\w+ )?(?:ms|s|h|min|(?:second|minute|hour|day|week|month|year|decade|mile|\w{0,5}met[er]{2}|page)s?|centuries|km|m|feet|ft)\b`;
/** Capitalised words. One that only opens the sentence counts if a verb follows it. */
const NAME =
  /(?<![\p{L}])(?!(?:The|It|This|That|These|They|He|She|There|An|In|On|At)\b)\p{Lu}\p{L}+(?:(?: \p{Lu}\p{L}+)+|(?<!^\p{L}+)|(?= (?:will|is|was|has|\w+ed)\b))/gu;
const any = (pattern: string): RegExp => new RegExp(pattern, "gi");

/** `asks` is the wording of a question, and `shape` is what its answer must hold. The first that fits counts. */
const KINDS: { asks: RegExp; shape: RegExp; firm: boolean }[] = [
  { asks: /\b(?:what|which) years?\b/i, shape: any(String.raw`${YEAR}|\b\d{3}\b`), firm: true },
  {
    asks: /\b(?:what|which) (?:percent(?:age)?|proportion|share)\b/i,
    shape: any(String.raw`[\d.]{1,9} ?(?:%|per ?cent)|\b(?:half|third|quarter|fifth)`),
    firm: true,
  },
  {
    asks: /\b(?:what|which) colou?r\b/i,
    shape: any(
      String.raw`\b(?:red|orange|yellow|green|blue|purple|pink|brown|black|white|gr[ae]y|silver|gold|colou?r)\b`,
    ),
    firm: false,
  },
  { asks: /\bhow long\b|(?<=\bhow long\b.{1,200})\b(?:last|take)\b/gi, shape: any(SPAN), firm: false },
  { asks: /\bhow (?:many|old)\b|\bwhat age\b/i, shape: any(NUMBER), firm: true },
  {
    asks: /\bhow much (?=.*\b(?:cost|pay|paid|spen[dt]|money|charge|worth)\b)/i,
    shape: any(String.raw`[$€£¥] ?[\d,.]{1,20}|\b(?:dollars?|euros?|pounds?|USD|EUR|GBP|free|cost|price|fee)s?\b`),
    firm: true,
  },
  { asks: /\bhow (?:much|far|large|big|tall|high|fast|deep|wide)\b/i, shape: any(NUMBER), firm: false },
  {
    asks: /\bhow often\b/i,
    shape: any(String.raw`\b(?:every|each|per|once|twice|times|(?:dai|week|month|year|annual|hour|night)ly)\b`),
    firm: false,
  },
  {
    asks: /^(?:\w+ )?when\b|\bwhen\W*$|, when\b|\b(?:what|which) (?:time|date|day|month|century|decade)\b/i,
    shape: any(TIME),
    firm: false,
  },
  {
    asks: /^(?:\w+ )?(?:who|whom|whose|where)\b|\b(?:who|whom|where)\W*$|, (?:who|where)\b/i,
    shape: NAME,
    firm: false,
  },
  {
    asks: /^why\b/i,
    shape: any(String.raw`\b(?:because|due to|caused?|reasons?|since|so that|in order|as a result|owing)\b`),
    firm: false,
  },
  {
    asks: /\b(?:called|known as|referred to as|term for|another (?:name|term|word))\b/i,
    shape: /\b(?:called|named|termed|known as|referred to|denoted)\b|["“(]/g,
    firm: false,
  },
];

/** Words that shape a question and say nothing of its subject. */
const FRAMING =
  /\b(?:what|which) (?:kinds?|types?|sorts?) of\b|\bthe (?:\w+ )?names? (?:of|for)\b|\b(?:an|one) example of\b|\b(?:happen(?:s|ed)?|occur(?:s|red)?|(?:take|took) place|please|tell me|explain|describe|according to|exactly|(?:any|some)(?:one|body|thing)|root(?= cause))\b|\b(?:in|does|did) (?:the|this) (?:document|text|file|report)(?: say)?\b|['’](?:t|s|re|ll|ve|d)\b/gi;
const MAX_STEMS = 48;

export interface Question {
  /** Its subject, in order. */
  stems: string[];
  shape?: RegExp;
  /** Whether a sentence without the shape cannot be the answer. */
  firm: boolean;
  said: Set<string>;
}

export function readQuestion(text: string): Question {
  const kind = KINDS.find(({ asks }) => text.slice(0, 1000).search(asks) !== -1);
  const subject = (kind ? text.replace(kind.asks, " ") : text).replace(FRAMING, " ");
  return {
    stems: [...new Set(meaningfulStems(subject))].slice(0, MAX_STEMS),
    shape: kind?.shape,
    firm: kind?.firm ?? false,
    said: new Set(text.toLowerCase().match(/[\p{L}\p{N}]+(?:[,.:]\d+)*/gu)),
  };
}
