import { type Computed, withoutThousands } from "./computed.ts";

const AMOUNT = String.raw`(?<amount>-?\d*\.?\d+|an? |one )`;
const UNIT = "[a-zµ°][a-z°/ ^23²³]{0,30}?";
const FORMS = [
  new RegExp(`^${AMOUNT} ?(?<from>${UNIT}) (?:to|in|into|as) (?<to>${UNIT})$`, "i"),
  new RegExp(`^how many (?<to>${UNIT}) (?:(?:are |is )?(?:there )?in|is|are|make) ${AMOUNT} ?(?<from>${UNIT})$`, "i"),
];

/** Everyday names, where the library has another name or another meaning. */
const ALIASES: [RegExp, string][] = [
  [/^(?:°|degrees? )?(?:c|celsius|centigrade)$/i, "degC"],
  [/^(?:°|degrees? )?(?:f|fahrenheit)$/i, "degF"],
  [/^(?:k|kelvins?)$/i, "K"],
  [/^(?:kb|KB)$/, "kB"],
  [/^mb$/, "MB"],
  [/^gb$/, "GB"],
  [/^tb$/, "TB"],
  [/^([kMG])bps$/, "$1b/s"],
  [/^mph$/i, "mi/h"],
  [/^(?:kph|kmh)$/i, "km/h"],
  [/^knots?$/i, "1.852 km/h"],
  [/^nautical miles?$/i, "1.852 km"],
  [/^pounds?$/i, "lb"],
  [/^kilos?$/i, "kg"],
  [/^stones$/i, "stone"],
  [/^(?:fluid ounces?|fl oz)$/i, "floz"],
  [/^(?:tbsp|tablespoons?)$/i, "0.5 floz"],
  [/^(?:tsp|teaspoons?)$/i, "4.92892159375 ml"],
  [/^(?:square|sq) (\w+)$/i, "$1^2"],
  [/^cubic (\w+)$/i, "$1^3"],
  [/²/, "^2"],
  [/³/, "^3"],
  [/ (?:per|an) /i, "/"],
  [/metre/gi, "meter"],
];
const US_MEASURE = /\b(?:gal|gallon|quart|pint|cup|fl|floz|fluid|ton|tbsp|tsp|t\w+spoon)s?\b/i;
const SHOWN_DIGITS = 6;

const libraryName = (unit: string): string => ALIASES.reduce((name, [alias, real]) => name.replace(alias, real), unit);

/** Works out a question that is a conversion from its first word to its last. */
export async function convert(question: string): Promise<Computed | undefined> {
  const text = withoutThousands(question);
  const { amount = "", from, to } = FORMS.map((form) => form.exec(text)?.groups).find(Boolean) ?? {};
  if (!from || !to) return undefined;
  const { math } = await import("./mathjs.ts");
  const read = (unit: string, count: number) => {
    for (const spelling of [unit, unit.toLowerCase()]) {
      const [, factor = "1", name = ""] = /^(?:([\d.]+) )?(.*)$/.exec(libraryName(spelling)) ?? [];
      try {
        // With a space the library would multiply two units, as in "light years".
        if (!name.includes(" ")) return { name, factor, unit: math.unit(math.bignumber(count).times(factor), name) };
      } catch {}
    }
    return undefined;
  };
  const count = /\d/.test(amount) ? Number(amount) : 1;
  const [source, target] = [read(from, count), read(to, 1)];
  if (!source || !target) return undefined;
  if (!source.unit.equalBase(target.unit)) return { problem: `${from} and ${to} measure different things.` };
  const value = Number((source.unit.toNumber(target.name) / Number(target.factor)).toPrecision(15));
  const rounded = Number(value.toPrecision(Math.min(15, Math.max(SHOWN_DIGITS, Math.trunc(value).toString().length))));
  // Months and years differ in length, so the library's are averages.
  const isAverage = /month|year/i.test(from) !== /month|year/i.test(to);
  const exact = !isAverage && Number(value.toPrecision(10)) === value;
  const answer = `${exact || (!isAverage && value === rounded) ? value : `about ${rounded}`} ${to}`;
  const note = US_MEASURE.test(`${from} ${to}`) ? " (US measure)" : "";
  return { answer: answer + note, working: `${count} ${from} = ${answer}${note}` };
}
