const LOOK_EVERY = 256;
const SAMPLE = 64;
const SHORTEST_LOOP = 1500;
const FEWEST_REPEATS = 5;

function loopStart(text: string): number | undefined {
  const tail = text.slice(-8 * SHORTEST_LOOP);
  const earlier = tail.lastIndexOf(tail.slice(-SAMPLE), tail.length - SAMPLE - 1);
  const period = tail.length - SAMPLE - earlier;
  const span = Math.max(SHORTEST_LOOP, FEWEST_REPEATS * period);
  if (earlier === -1 || span > tail.length) return undefined;
  return tail.slice(-span, -period) === tail.slice(period - span) ? text.length - span + period : undefined;
}

/**
 * Watches a growing text for the word-for-word loop that small models fall into and never leave. Gives the length
 * worth keeping once there is one.
 */
export function watchForLoop(): (text: string) => number | undefined {
  let due = SHORTEST_LOOP;
  return (text) => {
    if (text.length < due) return undefined;
    // A look flattens the whole text, so a long one is looked at less often.
    due = text.length + Math.max(LOOK_EVERY, text.length / 16);
    return loopStart(text);
  };
}
