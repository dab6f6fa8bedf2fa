export type Room = { room_id: string; name: string; realm: string; description: string; exits: Record<string, string> };

export interface Item {
  name: string;
  /** A room, or the creature that drops it. */
  from: string;
  score: number;
  /** What using it says. */
  use: string;
  power?: number;
  heals?: number;
}

export interface Npc {
  name: string;
  room_id: string;
  max_hp: number;
  /** Zero for a friend. */
  power: number;
  says: string;
  strikes: string;
  dies: string;
}

const room = (
  room_id: string,
  name: string,
  realm: string,
  exits: Record<string, string>,
  description: string,
): Room => ({ room_id, name, realm, description, exits });

const ONBOARDING = "The Onboarding";
const LEGACY = "The Legacy Depths";
const CLOUD = "The Cloud";

export const ROOMS: Record<string, Room> = Object.fromEntries(
  [
    room(
      "lobby",
      "The Lobby of First Days",
      ONBOARDING,
      { north: "standup", east: "wiki" },
      "A banner welcomes someone with a name a little like yours. Your laptop is expected on Thursday.",
    ),
    room(
      "wiki",
      "The Abandoned Wiki",
      ONBOARDING,
      { west: "lobby" },
      "Shelves run off into the dark, every volume titled Getting Started (NEW) (use this one). No two agree.",
    ),
    room(
      "standup",
      "The Eternal Stand-up",
      ONBOARDING,
      { south: "lobby", west: "kitchen", down: "monolith", up: "balancer" },
      "A ring of figures has been saying 'no blockers' since before the rebrand. Moss grows on their north sides.",
    ),
    room(
      "kitchen",
      "The Kitchen of Perks",
      ONBOARDING,
      { east: "standup" },
      "Here lies what was offered in place of a pension. The table football has a player missing; he was let go.",
    ),
    room(
      "monolith",
      "Foot of the Monolith",
      LEGACY,
      { up: "standup", east: "dependencies", west: "comments" },
      "One function rises out of sight. It takes nineteen arguments and has never lost any of them.",
    ),
    room(
      "comments",
      "The Crypt of Comments",
      LEGACY,
      { east: "monolith" },
      "Epitaphs cover the walls. TEMPORARY, says the oldest. Another says only: do not remove, see Dave.",
    ),
    room(
      "dependencies",
      "The Pit of Dependencies",
      LEGACY,
      { west: "monolith", north: "cron" },
      "You asked for one small thing, and it has brought eleven hundred friends. All are looking for funding.",
    ),
    room(
      "cron",
      "The Forgotten Cron Shrine",
      LEGACY,
      { south: "dependencies" },
      "At four each morning a bell rings and the company is paid. The machine that does it is under a coat.",
    ),
    room(
      "balancer",
      "The Load Balancer",
      CLOUD,
      { down: "standup", east: "billing", north: "production" },
      "Pilgrims are divided evenly between a door that works and a door that does not. North stands the gate of Production.",
    ),
    room(
      "billing",
      "The Billing Console",
      CLOUD,
      { west: "balancer" },
      "A meter spins so fast that it warms the room. Reading this description has been charged to your account.",
    ),
    room(
      "production",
      "Production",
      CLOUD,
      { south: "balancer" },
      "Nothing here is like it was on your machine. Every clock says Friday, five to five.",
    ),
  ].map((each) => [each.room_id, each]),
);

export const ITEMS: Record<string, Item> = {
  keyboard: {
    name: "a mechanical keyboard",
    from: "wiki",
    score: 2,
    power: 4,
    use: "You type a little. Three floors away, somebody resigns.",
  },
  cold_brew: {
    name: "a jar of cold brew",
    from: "kitchen",
    score: 1,
    heals: 6,
    use: "You can hear colours, and they have notes on your design.",
  },
  daves_note: {
    name: "Dave's note",
    from: "comments",
    score: 3,
    use: "It reads: 'The Hydra ate the key. Take the axe from the shrine. Rest before you go north. Sorry. Dave.'",
  },
  axe: {
    name: "the Axe of Deprecation",
    from: "cron",
    score: 5,
    power: 6,
    use: "It warns you that it will be removed in a future version. It has said so for nine years.",
  },
  root_key: {
    name: "the root key",
    from: "hydra",
    score: 8,
    use: "It opens Production for whoever carries it. The fob says: admin, admin.",
  },
  rollback: {
    name: "a tested backup",
    from: "billing",
    score: 4,
    heals: 12,
    use: "You are restored to how you were on Tuesday. Scholars had thought it a myth.",
  },
  credits: {
    name: "a sheaf of expired credits",
    from: "consultant",
    score: 4,
    use: "They were worth a fortune until the moment you needed them.",
  },
  heresy: {
    name: "the Heresy",
    from: "architect",
    score: 25,
    use: "It says: 'This could have been one small program.'",
  },
};

export const NPCS: Record<string, Npc> = {
  duck: {
    name: "the Rubber Duck",
    room_id: "kitchen",
    max_hp: 3,
    power: 0,
    says: "The Duck says nothing. Halfway through explaining, you see it: arm yourself at the Wiki, and go down before you go up.",
    strikes: "",
    dies: "The Duck deflates without reproach. You will have to explain this to somebody, and now there is nobody.",
  },
  hydra: {
    name: "the Transitive Hydra",
    room_id: "dependencies",
    max_hp: 9,
    power: 2,
    says: "Each head needs a different version of the head beside it.",
    strikes: "introduces a breaking change in a patch release",
    dies: "The Hydra is unpublished. Half the world's websites go quiet.",
  },
  consultant: {
    name: "the Consultant Wraith",
    room_id: "billing",
    max_hp: 7,
    power: 2,
    says: "'It depends,' it moans, and rounds up to the hour.",
    strikes: "reads your own report back to you, with a logo on it",
    dies: "The Wraith dissolves, recommending a second phase.",
  },
  architect: {
    name: "the Arch-Architect",
    room_id: "production",
    max_hp: 16,
    power: 4,
    says: "'Have you considered,' it thunders, 'a layer?'",
    strikes: "splits you into services",
    dies: "Asked what problem all this solves, the Arch-Architect comes apart into boxes and arrows.",
  },
};

export const START = "lobby";
export const BOSS_ROOM = "production";
export const KEY = "root_key";
export const PRIZE = "heresy";
export const OBJECTIVE = "Find the root key, enter Production, and take the Heresy from the Arch-Architect.";

export const SHITPOSTS = [
  "tabs and spaces, alternating, for accessibility",
  "the best database is a very long variable name",
  "tests are just code that doesn't believe in you",
  "we should rewrite it in a language I am about to invent",
  "an outage is only a feature with boundaries",
];
