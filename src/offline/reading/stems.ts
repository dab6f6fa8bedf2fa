import { stemmer } from "stemmer";
import { carriesMeaning, isAscii, UNSPACED, words } from "../../evidence/terms.ts";

const groups = (text: string): string[][] => text.split(",").map((group) => group.trim().split(/\s+/));

const IRREGULAR = new Map(
  groups(`begin began begun, become became, break broke broken, bring brought, build built, buy bought, catch caught,
  child children, choose chose chosen, come came, die died dying dies, draw drew drawn, drive drove driven, eat ate eaten,
  fall fell fallen, feel felt, fight fought, find found, flee fled, fly flew flown, get got, give gave given, go went gone goes,
  grow grew grown, hold held, keep kept, know knew known, lead led, leave left, lose lost, make made, man men, mean meant,
  meet met, pay paid, run ran, rise rose risen, say said, see saw seen, seek sought, sell sold, send sent, shoot shot,
  sing sang sung, sit sat, speak spoke spoken, spend spent, stand stood, steal stole stolen, strike struck, take took taken,
  teach taught, tell told, think thought, throw threw thrown, wear wore worn, win won, woman women, write wrote written,
  2 two, 3 three, 4 four, 5 five, 6 six, 7 seven, 8 eight, 9 nine, 10 ten, first 1st, second 2nd, third 3rd, fourth 4th`).flatMap(
    ([base = "", ...forms]) => forms.map((form) => [form, base] as const),
  ),
);

const KINDRED = groups(`start begin commence launch, end finish conclude stop, die death kill dead, born birth,
  cause reason because due, buy purchase acquire, create establish founded form, build construct, write author,
  fix repair resolve solve, cost price fee, big large, biggest largest greatest, call name term known, use utilize,
  help aid assist, show demonstrate display, say state claim argue, get receive obtain gain, need require,
  find discover, make produce, live reside, locate situated, increase rise grow, decrease decline fall drop reduce,
  outage downtime down, deadline due, maximum max limit, minimum min, allow permit, choose select decide, job occupation,
  country nation, main primary major, win victory, lead leader head, include contain, own owner, delete remove,
  change alter, believe think consider, movie film, wife husband spouse marry, phone telephone tel, part portion`);

export const stemOf = (word: string): string => stemmer(IRREGULAR.get(word) ?? word);

const KIN = new Map<string, string[]>();
for (const stems of KINDRED.map((group) => group.map(stemOf))) {
  for (const stem of stems) KIN.set(stem, [...(KIN.get(stem) ?? []), ...stems]);
}

const HUMP = /(?<=\p{Ll})(?=\p{Lu}\p{Ll})/gu;
const pairsIn = (run: string): string =>
  ` ${Array.from({ length: Math.max(1, run.length - 1) }, (_, at) => run.slice(at, at + 2)).join(" ")} `;

/** Words in lower case without accents. `maxRetries` is two, and a script with no spaces gives pairs of letters. */
export function wordsOf(text: string): string[] {
  const plain = !isAscii(text)
    ? text
        .replace(UNSPACED, pairsIn)
        .normalize("NFD")
        .replace(/[\u0300-\u036f]/g, "")
        .normalize()
    : text;
  return words(/[a-z][A-Z]/.test(plain) ? plain.replace(HUMP, " ") : plain);
}

/** Stemming is slow, and words repeat. */
const seen = new Map<string, string[]>();
const MAX_SEEN = 100_000;

export function meaningfulStems(text: string): string[] {
  if (seen.size > MAX_SEEN) seen.clear();
  return wordsOf(text).flatMap((word) => {
    if (!seen.has(word)) seen.set(word, carriesMeaning(word) ? [stemOf(word)] : []);
    return seen.get(word) ?? [];
  });
}

/** Whether one slip of the hand turns one word into the other. */
function isTypo(a: string, b: string, shared: number): boolean {
  const rest = (word: string, skip: number): string => word.slice(shared + skip);
  const swapped = a[shared] === b[shared + 1] && a[shared + 1] === b[shared] && rest(a, 2) === rest(b, 2);
  return swapped || rest(a, 1) === rest(b, 1) || rest(a, 1) === rest(b, 0) || rest(a, 0) === rest(b, 1);
}

/** A quick test, which every word passes whose stem is like one of these. A stem keeps its word's first letter. */
export function mayResemble(stems: string[]): (word: string) => boolean {
  const initials = new Set(stems.flatMap((stem) => [stem, ...(KIN.get(stem) ?? [])]).map((stem) => stem[0]));
  return (word) => initials.has((IRREGULAR.get(word) ?? word)[0]);
}

const AKIN = 0.5;
const ALIKE = 0.7;

/** From 0 to 1, how far one stem stands for another. Numbers must be equal. */
export function likeness(wanted: string, stem: string): number {
  if (wanted === stem) return 1;
  if (KIN.get(wanted)?.includes(stem)) return AKIN;
  const shorter = Math.min(wanted.length, stem.length);
  if (shorter < 4 || wanted[0] !== stem[0] || /\d/.test(wanted)) return 0;
  let shared = 1;
  while (shared < shorter && wanted[shared] === stem[shared]) shared += 1;
  if (shared >= 6 || (shared === shorter && wanted.length + stem.length <= 3 * shorter)) return ALIKE;
  return shorter >= 6 && isTypo(wanted, stem, shared) ? ALIKE : 0;
}
