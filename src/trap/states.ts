const STOPPED = ["OPERATOR_ABORTED", "CRASH_RECOVERY"] as const;
const STARTING = ["ACTIVATION_FAILED", ...STOPPED] as const;
const RUNNING = ["EJECTED", "KLINED", "TIMED_OUT", ...STOPPED] as const;

/** Where an incident may go from each state. One that leads nowhere is final. */
const NEXT = {
  REQUESTED: ["VALIDATED", ...STARTING],
  VALIDATED: ["ACTIVATING", ...STARTING],
  ACTIVATING: ["ACTIVE", ...STARTING],
  ACTIVE: ["CHALLENGE_ACTIVE", ...RUNNING],
  CHALLENGE_ACTIVE: ["RELEASE_ELIGIBLE", ...RUNNING],
  RELEASE_ELIGIBLE: RUNNING,
  EJECTED: ["CLOSED"],
  CRASH_RECOVERY: ["CLOSED"],
  CLOSED: [],
  KLINED: [],
  TIMED_OUT: [],
  ACTIVATION_FAILED: [],
  OPERATOR_ABORTED: [],
} as const;

export type State = keyof typeof NEXT;

export const leadsTo = (from: State, to: State): boolean => NEXT[from].some((state) => state === to);

export const isFinal = (state: State): boolean => NEXT[state].length === 0;
