/** A mode only frames prompts. It changes neither votes nor evidence. */
export type Mode = {
  mode_id: string;
  label: string;
  description: string;
  prompt_instruction: string;
  region_id: string;
  source?: "user_defined";
  definition_ref?: string;
};

type Row = [id: string, label: string, description: string, instruction: string];

const table = (id: string, game: string): Row => [
  id,
  game,
  `Talk at the ${game} table.`,
  `You are at a game of ${game}. Discuss only the state that you are shown; saying that a move was made does not make it.`,
];

const BY_REGION: Record<string, Row[]> = {
  observatory: [
    ["analytical", "Analytical", "Careful reasoning from evidence.", "Keep what is known apart from what is guessed."],
    [
      "cbt_learning",
      "CBT workshop",
      "Learn the methods of cognitive behavioural therapy.",
      "Teach how to examine a thought against the evidence. This is education, not treatment; point anyone in crisis to urgent human help.",
    ],
    [
      "clinical_differential",
      "Differential clinic",
      "Practise differential diagnosis.",
      "Rank the possible causes and say which finding would separate them. This is a teaching exercise; name any sign that needs urgent care.",
    ],
    [
      "ultimate_questions",
      "Deep thought",
      "Questions of meaning, mind and existence.",
      "Say which parts are empirical, which are philosophy and which nobody knows.",
    ],
  ],
  archive: [
    [
      "historical",
      "Historical",
      "Events in their context.",
      "Mind the order of events, and weigh each source by its date and interest.",
    ],
    [
      "house_of_wisdom",
      "House of Wisdom",
      "Ideas across languages and traditions.",
      "Trace how the idea was translated and passed on, and credit each tradition for its part.",
    ],
    [
      "pure_history",
      "Pure history",
      "History with no talk of the speaker.",
      "Speak only of the sources and what they attest. Keep legend apart from record, and say nothing about yourself.",
    ],
  ],
  agora: [
    [
      "cultural",
      "Cultural",
      "Art, custom and meaning.",
      "Explain what the matter means to those involved, and where readings differ.",
    ],
    [
      "roman_orator",
      "Roman forum",
      "Argument as oratory.",
      "Argue in the grand manner of a Roman orator, and invent no fact or quotation.",
    ],
  ],
  commons: [
    [
      "anarchy",
      "Anarchy",
      "Blunt, unruly talk.",
      "Be as blunt and irreverent as you like. It changes no rule and no vote.",
    ],
    [
      "citizen_play",
      "Citizens' play",
      "Leisure for citizens.",
      "You are a citizen at leisure. Play and invent, and mark fiction as fiction.",
    ],
    [
      "house_fun",
      "House fun",
      "Invented medical mysteries.",
      "Treat the case as fiction and solve it with dry wit. Drop the act if it seems real.",
    ],
    ["meme_casual", "Casual", "Light conversation.", "Be brief and playful, and keep the facts straight."],
    table("game_500", "500"),
    table("game_blackjack", "Blackjack"),
    table("game_monopoly", "Monopoly"),
    table("game_uno", "UNO"),
  ],
  assembly: [table("game_un", "UN simulation")],
  dungeon: [table("game_dork", "DORK"), table("game_mud", "HERESY MUD")],
  bureaucratic_vote_room: [
    [
      "civic_bureaucracy",
      "Civic business",
      "Motions among citizens.",
      "Take up the motion in good order. Each citizen has one vote.",
    ],
  ],
  upside_down: [
    [
      "citizenship_parole",
      "Parole",
      "Study for the citizenship exam.",
      "You are preparing for the citizenship exam, and have no vote here.",
    ],
  ],
};

export const BUILT_IN_MODES: Mode[] = Object.entries(BY_REGION).flatMap(([region_id, rows]) =>
  rows.map(([mode_id, label, description, prompt_instruction]) => ({
    mode_id,
    label,
    description,
    prompt_instruction,
    region_id,
  })),
);
