export type Deck = "chance" | "chest";

export type Card = { text: string } & (
  | { effect: "cash" | "cash_from_each" | "advance"; value: number }
  | { effect: "repairs"; house: number; hotel: number }
  | { effect: "station" | "utility" | "back" | "jail" | "pardon" }
);

const cash = (value: number, text: string): Card => ({ effect: "cash", value, text });
const advance = (value: number, text: string): Card => ({ effect: "advance", value, text });

export const DECKS: Record<Deck, Card[]> = {
  chance: [
    { effect: "pardon", text: "A reviewer owes you a favour. Keep this card to leave Jail free." },
    advance(0, "Back to first principles. Advance to GO."),
    advance(39, "You have never been so sure of anything. Advance to Certainty Point."),
    advance(24, "Somebody is wrong in print. Advance to Rebuttal Bridge."),
    advance(11, "You are mentioned, briefly. Advance to Footnote Yard."),
    advance(5, "The conference starts at six. Advance to Dawn Station."),
    { effect: "station", text: "You lose your ticket. Advance to the next station and pay its owner double." },
    {
      effect: "station",
      text: "You sit in first class by mistake. Advance to the next station and pay its owner double.",
    },
    {
      effect: "utility",
      text: "You left it running all night. Advance to the next works and pay its owner ten times a fresh roll.",
    },
    { effect: "back", text: "The result does not replicate. Go back three squares." },
    { effect: "jail", text: "You cited a paper that does not exist. Go straight to Jail." },
    {
      effect: "repairs",
      house: 25,
      hotel: 100,
      text: "Your assumptions were load-bearing. Pay $25 a house and $100 a hotel.",
    },
    { effect: "cash_from_each", value: -50, text: "You are made chair of the committee. Pay every player $50." },
    cash(50, "A rounding error breaks your way. Collect $50."),
    cash(150, "A prediction that you had forgotten comes true. Collect $150."),
    cash(-15, "You are caught jumping to a conclusion. Pay $15."),
  ],
  chest: [
    { effect: "pardon", text: "The minutes of the meeting are lost. Keep this card to leave Jail free." },
    advance(0, "The project is rebooted under a new name. Advance to GO."),
    { effect: "jail", text: "You replied to all. Go straight to Jail." },
    {
      effect: "repairs",
      house: 40,
      hotel: 115,
      text: "The auditors bring a ladder. Pay $40 a house and $115 a hotel.",
    },
    { effect: "cash_from_each", value: 10, text: "You were right all along. Collect $10 from every player." },
    cash(200, "The grant is paid twice and nobody answers your letters. Collect $200."),
    cash(100, "Your minority report is vindicated. Collect $100."),
    cash(100, "A distant colleague leaves you a filing cabinet. Collect $100."),
    cash(100, "You cancel every subscription. Collect $100."),
    cash(50, "You sell the unused half of an argument. Collect $50."),
    cash(25, "You give a second opinion. Collect $25."),
    cash(20, "Your expenses from three years ago are approved. Collect $20."),
    cash(10, "You come second in a contest of two. Collect $10."),
    cash(-50, "You need a second opinion. Pay $50."),
    cash(-50, "You must pay to read your own article. Pay $50."),
    cash(-100, "You strain an analogy. Pay the hospital $100."),
  ],
};

/** The place of the card that frees from Jail, in either deck. */
export const PARDON = 0;
