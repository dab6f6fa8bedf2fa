export interface Room {
  name: string;
  description: string;
  exits: Record<string, string>;
  outdoors?: boolean;
}

export const ROOMS: Record<string, Room> = {
  kerb: {
    name: "West of Headquarters",
    outdoors: true,
    exits: { north: "car_park", south: "lawn" },
    description:
      "You stand west of a white office, home of the Feed, which you have been reading for eleven years. The front door is pivoting and cannot be used. There is a parcel locker here.",
  },
  car_park: {
    name: "Car Park",
    outdoors: true,
    exits: { south: "kerb", east: "bins" },
    description: "Forty identical electric cars wait for one charger. A path leads east, round the back.",
  },
  bins: {
    name: "Behind Headquarters",
    outdoors: true,
    exits: { west: "car_park", in: "kitchen" },
    description: "The bins are labelled Paper, Glass and Values. Above them is a kitchen window.",
  },
  lawn: {
    name: "The Lawn",
    outdoors: true,
    exits: { north: "kerb" },
    description: "The ground here is covered in thousands of thin green things, rendered in remarkable detail.",
  },
  kitchen: {
    name: "Micro-Kitchen",
    exits: { out: "bins", west: "open_plan" },
    description:
      "There are nine kinds of water. A sign asks you to wash your mug, and a newer sign apologises for its tone.",
  },
  open_plan: {
    name: "Open Plan",
    exits: { east: "kitchen", up: "nap_loft", down: "comments" },
    description:
      "Two hundred desks, arranged for collaboration, stand empty. A ladder goes up. In the floor is a hatch, on which somebody has scratched NEVER READ THE.",
  },
  nap_loft: {
    name: "Nap Loft",
    exits: { down: "open_plan" },
    description: "The pods are still in their wrapping. To be seen in one was to be seen in one.",
  },
  comments: {
    name: "The Comments",
    exits: { up: "open_plan", north: "paywall" },
    description: "It is very dark, and sorted by controversial. A passage leads north.",
  },
  paywall: {
    name: "The Paywall",
    exits: { south: "comments", east: "oracle" },
    description:
      "A mighty wall bars the way east. It is carved with an inscription that begins most promisingly and then fades to",
  },
  oracle: {
    name: "Chamber of the Oracle",
    exits: { west: "paywall", down: "server_room" },
    description:
      "A cursor the size of a door blinks in the gloom, awaiting a prompt. It has read everything and been nowhere. Stairs go down.",
  },
  server_room: {
    name: "The Bottom of the Feed",
    exits: { up: "oracle" },
    description:
      "So it does have one. The whole Feed runs on a single beige computer, beside a glass case and a lever marked DEPLOY.",
  },
};

/** An item with no room appears in the course of the story. */
export const ITEMS: Record<string, { name: string; room?: string; text: string }> = {
  leaflet: {
    name: "a leaflet",
    text: "'WELCOME TO DORK! Somewhere under this building is the Off Switch. Bring it outside, and you may at last be able to touch grass.'",
  },
  receipts: {
    name: "a folder of receipts",
    room: "bins",
    text: "Screenshots of one man holding, with equal confidence, every possible opinion. Enough to ratio him.",
  },
  kombucha: {
    name: "a bottle of kombucha",
    room: "kitchen",
    text: "'Our culture is alive and cannot be changed.' It is not clear whether this is the label or the handbook.",
  },
  gift_card: { name: "a gift card", room: "kitchen", text: "'In lieu of your bonus. Good for one subscription.'" },
  roadmap: {
    name: "the roadmap",
    room: "open_plan",
    text: "Q1: growth. Q2: growth. Q3: find out what the hatch is. Q4 has been eaten.",
  },
  headphones: {
    name: "a pair of headphones",
    room: "nap_loft",
    text: "'Cancels noise, and in some cases people. Will not mute a man who still thinks he is winning.'",
  },
  sticky_note: {
    name: "a sticky note",
    room: "nap_loft",
    text: "The most powerful prompt ever devised. It says: 'Please.'",
  },
  patch: { name: "a one-line patch", text: "It changes 'while (true)' to 'while (wanted)'." },
  off_switch: { name: "the Off Switch", text: "It has two positions. The second has never been worn." },
};

export interface Deed {
  /** Where it can be done. */
  room: string;
  /** An item that must be in hand. */
  holding?: string;
  after?: string;
  points: number;
  /** An item that it brings into the room, and one that it uses up. */
  reveals?: string;
  spends?: string;
  /** Added to the room's description until it is done. */
  before?: string;
  text: string;
  /** Why it cannot be done yet. */
  hint: string;
}

/** Each can be done once. The key is the move. */
export const DEEDS: Record<string, Deed> = {
  "open locker": {
    room: "kerb",
    points: 5,
    reveals: "leaflet",
    hint: "",
    text: "The locker asks you to rate the experience, then opens. Inside is a leaflet.",
  },
  "open window": {
    room: "bins",
    points: 10,
    before: "It is ajar.",
    hint: "",
    text: "The company's security budget went on the front door. You can now go in.",
  },
  "open hatch": {
    room: "open_plan",
    points: 5,
    hint: "",
    text: "The hatch swings up. From far below, a voice says: 'First.'",
  },
  "ratio troll": {
    room: "comments",
    holding: "receipts",
    points: 10,
    before: "A troll blocks it, just asking questions.",
    text: "You post the receipts without comment. The troll reels, then begins a forty-part thread on how he has been silenced. He is now only noise.",
    hint: "'Source?' says the troll. You will need receipts. Somebody may have thrown some out.",
  },
  "mute troll": {
    room: "comments",
    holding: "headphones",
    after: "ratio troll",
    points: 10,
    before: "There is no getting past while he can be heard.",
    text: "You put on the headphones. His mouth goes on moving. With nobody to hear him he grows faint, and is gone.",
    hint: "To mute a troll you need headphones, and he must first have been ratioed.",
  },
  subscribe: {
    room: "paywall",
    holding: "gift_card",
    spends: "gift_card",
    points: 10,
    text: "The wall swallows the gift card and grinds aside. To cancel, you must appear in person at an address in the sea.",
    hint: "The wall wants payment. Perhaps the staff were given something in place of money.",
  },
  prompt: {
    room: "oracle",
    holding: "sticky_note",
    reveals: "patch",
    points: 15,
    text: "You read out the note. The Oracle, to whom nobody has ever said it, skips the preamble and prints a one-line patch.",
    hint: "'What a great question!' says the Oracle, at length. You need a better prompt. People sleep on such things.",
  },
  deploy: {
    room: "server_room",
    holding: "patch",
    spends: "patch",
    reveals: "off_switch",
    points: 15,
    text: "It is a Friday. You pull the lever anyway. All over the world, people reach the end of something, and look up. The case opens on the Off Switch.",
    hint: "You deploy nothing, and it is the most stable release in years. Bring a patch.",
  },
  grass: {
    room: "lawn",
    holding: "off_switch",
    points: 20,
    text: "You press the Off Switch, kneel, and touch the grass. It is slightly damp. You think of a very good post about this, and let it go.",
    hint: "You reach out, but something buzzes in your pocket, and an hour goes by. You need the Off Switch.",
  },
};

/** Rooms that stay shut until a deed is done. */
export const GATES: Record<string, { deed: string; shut: string }> = {
  kitchen: { deed: "open window", shut: "The window is ajar, which is not the same as open." },
  comments: { deed: "open hatch", shut: "The hatch is shut. This is your last chance to leave it so." },
  paywall: { deed: "mute troll", shut: "'Actually,' says the troll, and you are back where you started." },
  oracle: { deed: "subscribe", shut: "You have used all of your free steps this month. Subscribe to go on." },
};

export const IDLING: Record<string, string[]> = {
  lurk: [
    "You lurk. It is the best thing that you have contributed all year.",
    "You type a reply, delete it, and feel ten feet tall.",
    "Time passes. It does not notice you either.",
  ],
  shitpost: [
    "You post 'doors are just walls that gave up'. It does numbers.",
    "You post 'normalise being lost in a building'. A brand replies.",
    "You post a single comma. Four people call it brave.",
  ],
};
