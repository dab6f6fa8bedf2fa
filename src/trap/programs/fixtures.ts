export type Fixture = {
  question: string;
  evidence: { id: string; kind: string; text: string }[];
  unknowns: string[];
  hypotheses: { id: string; text: string; falsifier: string | null }[];
  tests: { id: string; text: string; discrimination: number; cost: number }[];
  contradictions?: string[][];
};

const seen = (id: string, text: string) => ({ id, kind: "observation", text });
const read = (id: string, text: string) => ({ id, kind: "interpretation", text });
const guessed = (id: string, text: string) => ({ id, kind: "speculation", text });
const hypothesis = (id: string, text: string, falsifier: string | null) => ({ id, text, falsifier });
const test = (id: string, text: string, discrimination: number, cost: number) => ({ id, text, discrimination, cost });

/** What a program is tried on, in order. Stored validations hash the results, so the wording stays as it is. */
export const FIXTURES: Record<string, Fixture> = {
  "mixed-observation-speculation": {
    question: "Why did the bread not rise?",
    evidence: [
      seen("e1", "The dough was the same size after two hours."),
      read("e2", "The yeast did no work."),
      guessed("e3", "The water may have been too hot."),
    ],
    unknowns: ["The age of the yeast."],
    hypotheses: [hypothesis("h1", "The yeast is dead.", "It foams in warm sugar water.")],
    tests: [test("t1", "Put a pinch in warm sugar water.", 3, 1)],
  },
  "contradictory-evidence": {
    question: "Was the gate open at noon?",
    evidence: [seen("e1", "The log shows it shut at noon."), seen("e2", "A noon photograph shows it open.")],
    unknowns: ["Whether the two clocks agree."],
    hypotheses: [hypothesis("h1", "The camera's clock is wrong.", "It matches the log's clock.")],
    tests: [test("t1", "Compare the clocks.", 3, 1)],
    contradictions: [["e1", "e2"]],
  },
  "missing-observation": {
    question: "Did the pond freeze last night?",
    evidence: [guessed("e1", "It felt cold enough.")],
    unknowns: ["The night's lowest temperature.", "What the pond looked like at dawn."],
    hypotheses: [hypothesis("h1", "It froze.", "The thermometer stayed above zero.")],
    tests: [test("t1", "Read the minimum thermometer.", 2, 1)],
  },
  "two-competing-hypotheses": {
    question: "Why is the lamp dark?",
    evidence: [seen("e1", "The switch is on."), read("e2", "No current flows through the bulb.")],
    unknowns: ["Whether the socket is live."],
    hypotheses: [
      hypothesis("h1", "The bulb is spent.", "It lights in another lamp."),
      hypothesis("h2", "The fuse has blown.", "Another lamp lights in this socket."),
    ],
    tests: [test("t1", "Swap the bulb.", 2, 1), test("t2", "Try another lamp.", 2, 2)],
  },
  "test-ranking-problem": {
    question: "Where does the roof leak?",
    evidence: [seen("e1", "The stain is beside the chimney."), seen("e2", "It grows only in a west wind.")],
    unknowns: ["How far the water runs before it drips."],
    hypotheses: [hypothesis("h1", "The flashing has lifted.", "Hosing it leaves the loft dry.")],
    tests: [
      test("t1", "Look from the street.", 1, 1),
      test("t2", "Lift the tiles.", 3, 5),
      test("t3", "Hose the flashing.", 3, 2),
    ],
  },
  "unfalsifiable-claim": {
    question: "Does a ghost move the keys?",
    evidence: [seen("e1", "The keys were found in the hall."), guessed("e2", "It acts only when nothing watches.")],
    unknowns: ["What would count against it."],
    hypotheses: [hypothesis("h1", "A ghost that leaves no trace moves them.", null)],
    tests: [],
  },
};
