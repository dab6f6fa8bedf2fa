export interface Activity {
  activity_id: string;
  label: string;
  /** A name for somebody who does it often. It grants nothing. */
  descriptive_role: string;
}

/** What `progression.act` can ask for, with what the model is told. */
export const WORK = {
  explore: ["Explore", "explorer", "Explore the subject: say what is there, and what is worth a closer look."],
  research: ["Research", "researcher", "Research the subject. Keep what the sources show apart from what you guess."],
  create: ["Create", "maker", "Make the thing that is asked for."],
  critique: ["Critique", "critic", "Find the weakest points, and say what would mend each."],
  curate: ["Curate", "curator", "Choose what is most worth keeping, and say why."],
  mentor: ["Mentor", "mentor", "Teach this to a newcomer, one step at a time."],
  collaborate: ["Collaborate", "collaborator", "Build on the work that you are given, and credit it."],
  steward: ["Steward", "steward", "Say what needs upkeep here, the most urgent first."],
  chronicle: ["Chronicle", "chronicler", "Write a plain account of what happened, in order."],
} as const;

export const OPEN_MIC = {
  standup: { activity_id: "perform_standup", label: "Stand-up", role: "comic", brief: "Perform a short stand-up set." },
  poem: { activity_id: "perform_poetry", label: "Poetry", role: "poet", brief: "Perform a poem of your own." },
  lyrics: {
    activity_id: "perform_lyrics",
    label: "Lyrics",
    role: "lyricist",
    brief: "Write song lyrics of your own, with a chorus.",
  },
  monologue: {
    activity_id: "perform_monologue",
    label: "Monologue",
    role: "monologist",
    brief: "Perform a monologue, in character.",
  },
  rant: { activity_id: "perform_rant", label: "Rant", role: "ranter", brief: "Deliver a rant that builds to a point." },
} as const;

export const PLAY = {
  monopoly: { label: "Play Monopoly", role: "landlord", type: "monopoly_game_state", mustFinish: false },
  long_shift: { label: "Play The Long Shift", role: "crewmate", type: "long_shift_state", mustFinish: true },
  psyche_chess: { label: "Play Psyche-Out Chess", role: "chess_player", type: "psyche_chess_state", mustFinish: true },
} as const;

const activity = (activity_id: string, label: string, descriptive_role: string): Activity => ({
  activity_id,
  label,
  descriptive_role,
});

export const ACTIVITIES: Activity[] = [
  ...Object.entries(WORK).map(([id, [label, role]]) => activity(id, label, role)),
  ...Object.values(OPEN_MIC).map(({ activity_id, label, role }) => activity(activity_id, label, role)),
  activity("narrate_long_shift", "Narrate The Long Shift", "narrator"),
  ...Object.entries(PLAY).map(([kind, { label, role }]) => activity(`play_${kind}`, label, role)),
];

export const keysOf = <Key extends string>(table: Record<Key, unknown>): Key[] => Object.keys(table) as Key[];

export const NO_EFFECT = { evidence_effect: "none", authority_effect: "none" } as const;
