export type Span = [start: number, end: number];

/** The part of a match that is secret, if any. */
export type Locate = (match: RegExpExecArray) => Span | undefined;

/** The group `value`, which ends the match, or else all of it. */
export function wholeValue(match: RegExpExecArray): Span {
  const end = match.index + match[0].length;
  return [end - (match.groups?.value ?? match[0]).length, end];
}

/** Finds secrets with a global pattern. No repeat in it may restart inside text that it has crossed without a bound. */
export function matching(pattern: RegExp, locate: Locate = wholeValue): (text: string) => Span[] {
  return (text) => {
    const spans: Span[] = [];
    pattern.lastIndex = 0;
    for (let match = pattern.exec(text); match; match = pattern.exec(text)) {
      const span = locate(match);
      if (span) spans.push(span);
      // A value that is no secret may still hold one.
      else pattern.lastIndex = match.index + (match.groups?.lead ?? match[0]).length;
    }
    return spans;
  };
}
