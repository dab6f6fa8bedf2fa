export type Trait = "systems" | "improv" | "nerve" | "social";
export type Meters = Record<"integrity" | "morale" | "weirdness" | "salvage", number>;

/** One of each makes a scenario. Text refers to them as `{ship}`, and to the acting player as `{name}`. */
export const AXES = {
  ship: [
    "the ore barge Reasonable Effort",
    "the ferry Subject to Delay",
    "the tug Previous Owner",
    "the survey ship Broadly Speaking",
    "the liner Some Assembly",
    "the tanker As Per My Last",
  ],
  cargo: [
    "nine thousand garden gnomes",
    "a sleeping male voice choir",
    "the galaxy's backup moon",
    "forty tonnes of left shoes",
    "an opinionated cheese",
    "last year's weather",
  ],
  fault: [
    "the gravity has gone diagonal",
    "Tuesday is leaking into the engine room",
    "the doors have unionised",
    "the reactor is humming show tunes",
    "deck four is now inside deck two",
    "the autopilot wants to find itself",
  ],
  visitor: [
    "a customs officer made of bees",
    "the captain, from next week",
    "a very small god of parking",
    "a pirate on work experience",
    "an ambassador shaped like soup",
    "a mystery shopper",
  ],
  relic: [
    "a kettle older than the ship",
    "a crate marked NOT THIS ONE",
    "a spare horizon",
    "the previous crew's suggestion box",
    "a trombone with a docking port",
    "a jar of emergency silence",
  ],
  deadline: [
    "the inspection",
    "the end of the warranty",
    "the owner's surprise party",
    "a rather close sun",
    "the day shift",
    "the closing of the only wormhole home",
  ],
};

export const ARCHETYPES: [string, Record<Trait, number>][] = [
  ["Engineer Who Warned You", { systems: 4, improv: 3, nerve: 2, social: 2 }],
  ["Cook, Acting Navigator", { systems: 2, improv: 4, nerve: 2, social: 3 }],
  ["Pilot, Nine Days from Retirement", { systems: 3, improv: 2, nerve: 4, social: 2 }],
  ["Union Representative", { systems: 2, improv: 2, nerve: 3, social: 4 }],
  ["Android on Probation", { systems: 4, improv: 2, nerve: 3, social: 2 }],
  ["Stowaway, Since Promoted", { systems: 2, improv: 4, nerve: 3, social: 2 }],
];

export interface Choice {
  label: string;
  trait: Trait;
  shift: Partial<Meters>;
  success: string;
  mishap: string;
}

const choice = (trait: Trait, shift: Partial<Meters>, label: string, success: string, mishap: string): Choice => ({
  label,
  trait,
  shift,
  success,
  mishap,
});

export const SCENES: { title: string; text: string; choices: Record<string, Choice> }[] = [
  {
    title: "The Light",
    text: "Ten minutes before the end of the shift, a light comes on aboard {ship}. The manual says that this light does not exist. It seems that {fault}.",
    choices: {
      diagnose: choice(
        "systems",
        { integrity: 1 },
        "Find out what is actually wrong",
        "{name} traces it to a wire labelled 'should be fine'.",
        "{name} runs the diagnostics, which diagnose {name}.",
      ),
      improvise: choice(
        "improv",
        { weirdness: 1, salvage: 1 },
        "Try something, quickly",
        "{name} hangs a sock over the light. Against all reason, the readings improve.",
        "{name} presses everything. The ship is now also a car wash.",
      ),
      reassure: choice(
        "social",
        { morale: 1 },
        "Tell everybody that it is fine",
        "{name} uses the voice that pilots use. Even the light dims a little.",
        "{name} announces that there is no need to scream yet.",
      ),
    },
  },
  {
    title: "The Hold",
    text: "The trouble has reached the hold, and the cargo ({cargo}) is starting to take an interest. A bulkhead bulges thoughtfully.",
    choices: {
      patch: choice(
        "systems",
        { integrity: 2, salvage: -1 },
        "Patch the bulkhead",
        "{name} welds on a plate so neat that the rest of the ship looks worse.",
        "{name} seals the breach perfectly, with the toolbox on the other side.",
      ),
      reroute: choice(
        "improv",
        { integrity: 1, weirdness: 1 },
        "Send the problem somewhere else",
        "{name} reroutes it through the officers' sauna, where it is much happier.",
        "{name} reroutes it to the place where {name} is standing.",
      ),
      stare_down: choice(
        "nerve",
        { morale: 2, integrity: -1 },
        "Look at it until it stops",
        "{name} folds both arms. The bulkhead, embarrassed, goes flat.",
        "{name} blinks first, which takes some doing against a wall.",
      ),
    },
  },
  {
    title: "The Call",
    text: "Head Office calls, for no reason, just to see how everybody is, and whether anything might be ready in time for {deadline}.",
    choices: {
      brief: choice(
        "systems",
        { integrity: 1 },
        "Give them the technical facts",
        "{name} is so thorough that Head Office approves the repairs to make it stop.",
        "{name} shares the wrong screen. It is a ranking of Head Office.",
      ),
      delegate: choice(
        "social",
        { morale: -1, salvage: 2 },
        "Make it their problem",
        "{name} thanks them for owning this. They are halfway through a plan before they notice.",
        "{name} delegates it upward. It comes back down with two more problems and a deadline.",
      ),
      confess: choice(
        "nerve",
        { morale: 2 },
        "Tell the truth",
        "{name} says that {fault}. There is no form for honesty, so nobody can be punished.",
        "{name} confesses to everything, including some things that they had not found out.",
      ),
    },
  },
  {
    title: "The Knock",
    text: "There is a knock at the airlock, from outside. It is {visitor}, who has come about {relic} and will wait.",
    choices: {
      inspect: choice(
        "systems",
        { salvage: 2 },
        "See what the thing really is",
        "{name} turns it over and finds the missing part of the ship, and the receipt.",
        "{name} looks into it. It looks into {name}, and leaves a two-star review.",
      ),
      repurpose: choice(
        "improv",
        { salvage: 1, weirdness: 2 },
        "Plug it into the engine",
        "{name} wires in {relic}. The engine purrs, in a language.",
        "{name} plugs it in. For six seconds everybody is a different one of the crew.",
      ),
      negotiate: choice(
        "social",
        { morale: 1, salvage: 1 },
        "Do a deal",
        "{name} trades it for a tow, a sandwich and a glowing reference.",
        "{name} haggles brilliantly, in the wrong direction.",
      ),
    },
  },
  {
    title: "The Manoeuvre",
    text: "Only minutes remain until {deadline}. There is one manoeuvre that could put everything right. It is named after the crater.",
    choices: {
      calculate: choice(
        "systems",
        { integrity: 2, morale: -1 },
        "Do the sums first",
        "{name} carries the one. The ship slides through with a coat of paint to spare.",
        "{name} gets an exact answer, in a unit that nobody can identify.",
      ),
      commit: choice(
        "nerve",
        { morale: 2, integrity: -1 },
        "Just go",
        "{name} pushes the lever past the part marked NO. Physics, caught off guard, allows it.",
        "{name} commits absolutely, in reverse.",
      ),
      sell_it: choice(
        "social",
        { salvage: 2, weirdness: 1 },
        "Call it a planned demonstration",
        "{name} sells tickets. The first in the queue is {visitor}.",
        "{name} promises a spectacle. This turns out to be binding.",
      ),
    },
  },
  {
    title: "The Handover",
    text: "It is quiet. Most things are pointing the way they used to. The next shift can be heard in the corridor, laughing, with no idea.",
    choices: {
      document: choice(
        "systems",
        { integrity: 1, weirdness: -1 },
        "Write it all up",
        "{name} writes a report so clear that it will never be read.",
        "{name} files the report under the date on which it happened, which has not occurred yet.",
      ),
      celebrate: choice(
        "social",
        { morale: 2 },
        "Open the good biscuits",
        "{name} proposes a toast to {cargo}. Somebody cries, and it is not a fault.",
        "{name} pops a cork, in a spacecraft, at a window.",
      ),
      leave_note: choice(
        "improv",
        { weirdness: 1, salvage: 1 },
        "Leave a note and go",
        "{name} writes 'bit of a noise earlier' and is asleep within the minute.",
        "{name} goes to leave a note, and finds it already there, in the same handwriting, saying RUN.",
      ),
    },
  },
];

export const SIDE_EFFECTS = [
  "Something small rolls away under a cabinet, for ever.",
  "The corridor will always smell faintly of toast now.",
  "There are three screws left over.",
  "The ship's cat saw everything, and will want something.",
  "A different light comes on, but it is a nicer colour.",
  "It is agreed that the eyebrows will grow back.",
];

/** The first that fits is the ending. */
export const ENDINGS: { id: string; fits(meters: Meters): boolean; text: string }[] = [
  {
    id: "towed_home",
    fits: ({ integrity }) => integrity <= 4,
    text: "All of {ship} reaches port, over a period of about three weeks. The crew are charged for the tow.",
  },
  {
    id: "new_normal",
    fits: ({ weirdness }) => weirdness >= 7,
    text: "It is still the case that {fault}, but everybody has come to prefer it. Physicists visit, and leave quietly.",
  },
  {
    id: "quietly_rich",
    fits: ({ salvage }) => salvage >= 6,
    text: "The ship docks with more parts than it left with. The crew buy a small moon with a bar on it, and never set an alarm again.",
  },
  {
    id: "crew_legend",
    fits: ({ morale }) => morale >= 10,
    text: "Nothing is properly fixed, and nobody would have missed it for the world. In dockside bars they still sing about {cargo}.",
  },
  {
    id: "nothing_to_report",
    fits: () => true,
    text: "The ship arrives on time and in one piece. The log for the night reads, in full: 'Nothing to report.' There is no higher honour.",
  },
];
