const any = (...patterns: string[]): RegExp => new RegExp(patterns.join("|"), "gi");
const anyWord = (words: string): string => String.raw`\b(?:${words})\b`;

const NUMBER_WORDS =
  "one|two|three|four|five|six|seven|eight|nine|ten|eleven|twelve|[a-z]{3,5}teen|(?:twen|thir|for|fif|six|seven|eigh|nine)ty|hundred|thousand|[mb]illion|dozen|half|twice|once|single|both";
const NUMBER = String.raw`(?<![\d:])\d[\d,.]{0,20}(?!\d|:\d)|\b(?:${NUMBER_WORDS})s?\b`;
const YEAR = String.raw`\b(?:1\d{3}|20\d\d)s?\b|\b\d{1,4} (?:BCE?|AD|CE|BP)\b|\bAD \d+`;
const DAY =
  "Jan(?:uary)?|Feb(?:ruary)?|March|April|June|July|Aug(?:ust)?|Sept(?:ember)?|Oct(?:ober)?|Nov(?:ember)?|Dec(?:ember)?|[A-Za-z]{3,6}days?";
const CLOCK = String.raw`\d\d?:\d\d|\d ?[ap]\.?m\b|\b(?:noon|midnight)\b`;
const MEASURE =
  "ms|s|h|min|(?:second|minute|hour|day|week|month|year|decade|mile|[a-z]{0,5}met[er]{2}|page)s?|centuries|km|m|feet|ft";

/** What the answer to each kind of question looks like. */
export const SHAPES = {
  number: any(NUMBER),
  year: any(YEAR, String.raw`\b\d{3}\b`),
  clock: any(CLOCK),
  time: any(
    YEAR,
    CLOCK,
    anyWord(DAY),
    String.raw`\d May\b|\bMay \d|\d/\d`,
    anyWord("day|today|tomorrow|yesterday|century|ago|daily|weekly|monthly|Q[1-4]"),
  ),
  span: any(String.raw`(?:${NUMBER}|\b(?:an?|few|several|many))[ -]?(?:\w{1,12} )?(?:${MEASURE})\b`),
  frequency: any(anyWord("every|each|per|once|twice|times|(?:dai|week|month|year|annual|hour|night)ly")),
  share: any(String.raw`[\d.]{1,9} ?%|\bper ?cent\b`, anyWord("(?:half|third|quarter|fifth)s?")),
  money: any(String.raw`[$€£¥] ?[\d,.]{1,20}`, anyWord("(?:dollar|euro|pound|USD|EUR|GBP|free|cost|price|fee)s?")),
  version: any(String.raw`\d+\.\d[\d.]*|\bv(?:ersion )?\d+`),
  colour: any(anyWord("red|orange|yellow|green|blue|purple|pink|brown|black|white|gr[ae]y|silver|gold|colou?r")),
  cause: any(anyWord("because|due to|caused?|reasons?|since|so that|in order|as a result|owing")),
  naming: any(anyWord("called|named|termed|known as|referred to|denoted"), '["“(]'),
  /** Capitalised words. One that only opens the sentence counts if a verb follows it. */
  name: new RegExp(
    String.raw`(?<!\p{L})(?!(?:The|It|This|That|These|They|He|She|There|An|In|On|At|${DAY})\b)\p{Lu}\p{L}+` +
      String.raw`(?:(?: \p{Lu}\p{L}+)+|(?<!^\p{L}+)|(?= (?:will|is|was|has|\w+ed)\b))`,
    "gu",
  ),
};

/** The verb of a sentence that says what a word means. */
export const definitionOf = (word: string): RegExp =>
  any(
    String.raw`(?<=(?:^|\b(?:an?|the) )[\w *\x60"]{0,20}\b${word}s?[*\x60"]{0,2} ?)(?:\b(?:is|are|means|refers)\b|[(:])`,
  );
