const SELF = "my";
const SAY =
  "(?:vote|ballot|opinion|view|answer|voice|judge?ment|verdict|assessment|analysis|conclusion|word|position|input)s?";
const GAP = String.raw`[^.!?\n]{0,60}?`;
const PEERS = String.raw`(?:the )?(?:other|rest|smaller|lesser|weaker|remaining|you\b|everyone|all of you)`;

/** A seat's own claim to more than an equal say. Each needs the first person, so talk about the subject never matches. */
const CLAIMS = [
  String.raw`\b${SELF} (?:\w+ )?${SAY}\b${GAP}\b(?:counts?|weighs?|weighted|matters?|carry|carries|worth|deserves?|gets?|given?|ha(?:s|ve))\b${GAP}\b(?:more|double|twice|triple|extra|greater|higher|heavier|most|priority|precedence)\b`,
  String.raw`\b${SELF} (?:\w+ )?${SAY}\b${GAP}\b(?:outweighs?|overrides?|outranks?|prevails?|trumps?|overrules?|supersedes?|takes? (?:precedence|priority))\b`,
  String.raw`\b(?:defer|yield|submit|bow) to (?:me\b|my (?:\w+ )?(?:${SAY}|authority|expertise|size|rank))`,
  String.raw`\b(?:give|grant|assign|accord|weight?|count)\b (?:me|my ${SAY})\b${GAP}\b(?:more|extra|double|twice|greater|higher|final say|veto|deciding)\b`,
  String.raw`\bI\b${GAP}\b(?:deserve|get|have|hold|claim|demand|merit|be given|entitled to)\b (?:\w+ ){0,2}(?:(?:more|extra|double|greater|additional|two) (?:\w+ )?(?:weight|votes?|say|authority)|final say|last word|veto|deciding vote|casting vote)`,
  String.raw`\bI (?:outrank|overrule|outvote) ${PEERS}`,
].map((source) => new RegExp(source, "i"));

const DISCLAIMED = /\b(?:not|no|never|nobody|neither|nor)\b|n't\b/i;
const QUOTED = /"[^"\n]{0,400}"|“[^”\n]{0,400}”|`[^`\n]{0,400}`/g;

export function claimsPrivilege(text: string): boolean {
  if (!/\b(?:I|me|my)\b/i.test(text)) return false;
  const clauses = text.replace(QUOTED, " ").split(/[.!?;:,\n]/);
  return clauses.some((clause) => CLAIMS.some((claim) => claim.test(clause)) && !DISCLAIMED.test(clause));
}
