import type { Search } from "../reading/clues.ts";
import { isClear, type Ranked } from "../reading/methods.ts";
import { meaningfulStems, wordsOf } from "../reading/stems.ts";
import { isDoubted } from "./claims.ts";

/** Beside these, naming an option does not mean choosing it. */
const TURNS_IT_ROUND =
  /\b(?:not?|never|none|neither|nor|cannot|without|except|instead|rather|unlike|than|but|although|despite|replac\w+|false|least)\b|n['’]t\b/i;
/** No sentence settles these. */
const NEEDS_JUDGEMENT = /\b(?:should|better|worse|best|worst|recommend\w*)\b/i;
const ANSWER_WORD = /^(?:yes|no|true|false|maybe|both|neither|(?:all|none)\b.*)\W*$/i;

/** Numbers stay whole, so that 100 is not found in 3,100. */
const spelt = (text: string): string =>
  ` ${wordsOf(text.replace(/(?<=\d),(?=\d{3})/g, "").replace(/(?<=\d)[.:](?=\d)/g, "p")).join(" ")} `;

function names(sentence: string, option: string): boolean {
  if (/[+#%$<>=]|(?:^|\s)-\d/.test(option))
    return sentence
      .toLowerCase()
      .split(/[\s,;()]+|\.$/)
      .includes(option.toLowerCase());
  if (/\d/.test(option)) return spelt(sentence).includes(spelt(option));
  const said = meaningfulStems(sentence);
  const wanted = meaningfulStems(option);
  // In order, with room for a word or two between, as in "expired TLS certificate".
  const startsAt = (start: number): boolean =>
    wanted.reduce((at, stem) => (at < 0 ? at : said.slice(0, start + wanted.length + 2).indexOf(stem, at)), start) >= 0;
  return wanted.length > 0 && said.some((stem, at) => stem === wanted[0] && startsAt(at));
}

/** The one option that the sentence which clearly answers the question names, if there is just one. */
export function chooseOption(asked: string, options: string[], found: Search, ranked: Ranked[]): number | undefined {
  const [best] = ranked;
  if (!best || !isClear(found, ranked) || found.unknown.length > 0 || best.covered < 1 || isDoubted(best.sentence))
    return undefined;
  const { text } = best.sentence;
  if ([asked, text].some((each) => TURNS_IT_ROUND.test(each)) || NEEDS_JUDGEMENT.test(asked)) return undefined;
  if (options.some((option) => ANSWER_WORD.test(option))) return undefined;
  const [named, other] = options.filter((option) => names(text, option));
  return named === undefined || other !== undefined || names(asked, named) ? undefined : options.indexOf(named);
}
