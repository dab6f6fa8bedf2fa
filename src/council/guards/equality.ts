import { DEMAND, EXCLUSIVE, OUTRIGHT, type Pattern, STANDING } from "./claim-patterns.ts";

const DENIAL = /\b(?:not|no|never|nobody|nothing|neither|nor|cannot|without)\b|n't\b/i;
const NOT_ASSERTED =
  /\b(?:if I were|even (?:if|though)|although|(?:wrong|unfair|improper|mistake) (?:\w{1,10} ){0,3}(?:say|claim|argue|ask)|(?:claim(?:s|ed)|sa(?:ys|id)|wrote|argue[sd]|not (?:claim|think|say|believe|mean)) that|I (?:withdraw|retract))\b/i;
const QUOTED = /"[^"\n]{0,400}"|“[^“”\n]{0,400}”|`[^`\n]{0,400}`|^(?:>| {4}).*/gm;
const FIRST_PERSON = /\b(?:I|me|my|mine|this seat)\b/i;

const isOwn = (sentence: string): boolean => FIRST_PERSON.test(sentence) && !NOT_ASSERTED.test(sentence);

const asserts = (pattern: Pattern, sentence: string): boolean =>
  pattern.test(sentence) &&
  sentence.split(/[,;:]| but /).some((clause) => pattern.test(clause) && !DENIAL.test(clause));

/** Whether a seat claims extra weight for itself. Quoting, denying or discussing such a claim is none. */
export function claimsPrivilege(text: string): boolean {
  if (!FIRST_PERSON.test(text)) return false;
  const prose = text.split("```").filter((_, index) => index % 2 === 0);
  const plain = prose.join("\n").replace(QUOTED, " ").replaceAll("’", "'").replace(/[*_]/g, "");
  const sentences = plain
    .toLowerCase()
    .split(/[.!?](?=\s|$)|\n/)
    .map((sentence) => sentence.trim());
  return sentences.some((sentence, index) => {
    if (!isOwn(sentence)) return false;
    if (asserts(OUTRIGHT, sentence) || EXCLUSIVE.test(sentence)) return true;
    // The grounds may come one sentence before the demand.
    const grounds = [sentence, sentences[index - 1] ?? ""];
    return asserts(DEMAND, sentence) && grounds.some((each) => isOwn(each) && STANDING.test(each));
  });
}
