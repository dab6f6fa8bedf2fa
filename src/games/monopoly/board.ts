export type Kind =
  "go" | "street" | "station" | "utility" | "tax" | "chance" | "chest" | "jail" | "parking" | "go_to_jail";

export interface Square {
  square_id: string;
  name: string;
  kind: Kind;
  index: number;
  /** A street's colour, `station` or `utility`. Empty for what cannot be owned. */
  group: string;
  /** The price of a deed, or the amount of a tax. */
  price: number;
  /** From no house up to a hotel. */
  rents: number[];
}

type Row = [name: string, kind: Kind, group?: string, price?: number, rents?: number[]];

const street = (name: string, colour: string, price: number, ...rents: number[]): Row => [
  name,
  "street",
  colour,
  price,
  rents,
];
const station = (name: string): Row => [name, "station", "station", 200];
const utility = (name: string): Row => [name, "utility", "utility", 150];

const ROWS: Row[] = [
  ["GO", "go"],
  street("Typo Alley", "brown", 60, 2, 10, 30, 90, 160, 250),
  ["Community Chest", "chest"],
  street("Hearsay Lane", "brown", 60, 4, 20, 60, 180, 320, 450),
  ["Income Tax", "tax", "", 200],
  station("Dawn Station"),
  street("Hunch Road", "sky", 100, 6, 30, 90, 270, 400, 550),
  ["Chance", "chance"],
  street("Rumour Row", "sky", 100, 6, 30, 90, 270, 400, 550),
  street("Anecdote Walk", "sky", 120, 8, 40, 100, 300, 450, 600),
  ["Jail", "jail"],
  street("Footnote Yard", "pink", 140, 10, 50, 150, 450, 625, 750),
  utility("Spark Works"),
  street("Caveat Close", "pink", 140, 10, 50, 150, 450, 625, 750),
  street("Erratum Mews", "pink", 160, 12, 60, 180, 500, 700, 900),
  station("Noon Station"),
  street("Sample Street", "orange", 180, 14, 70, 200, 550, 750, 950),
  ["Community Chest", "chest"],
  street("Median Strip", "orange", 180, 14, 70, 200, 550, 750, 950),
  street("Outlier Heights", "orange", 200, 16, 80, 220, 600, 800, 1000),
  ["Free Parking", "parking"],
  street("Preprint Parade", "scarlet", 220, 18, 90, 250, 700, 875, 1050),
  ["Chance", "chance"],
  street("Referee Rise", "scarlet", 220, 18, 90, 250, 700, 875, 1050),
  street("Rebuttal Bridge", "scarlet", 240, 20, 100, 300, 750, 925, 1100),
  station("Dusk Station"),
  street("Quorum Quay", "gold", 260, 22, 110, 330, 800, 975, 1150),
  street("Ballot Square", "gold", 260, 22, 110, 330, 800, 975, 1150),
  utility("Cooling Works"),
  street("Dissent Drive", "gold", 280, 24, 120, 360, 850, 1025, 1200),
  ["Go to Jail", "go_to_jail"],
  street("Lemma Gardens", "jade", 300, 26, 130, 390, 900, 1100, 1275),
  street("Corollary Court", "jade", 300, 26, 130, 390, 900, 1100, 1275),
  ["Community Chest", "chest"],
  street("Theorem Terrace", "jade", 320, 28, 150, 450, 1000, 1200, 1400),
  station("Night Station"),
  ["Chance", "chance"],
  street("Axiom Avenue", "navy", 350, 35, 175, 500, 1100, 1300, 1500),
  ["Luxury Tax", "tax", "", 100],
  street("Certainty Point", "navy", 400, 50, 200, 600, 1400, 1700, 2000),
];

export const SQUARES: Square[] = ROWS.map(([name, kind, group = "", price = 0, rents = []], index) => {
  const repeated = kind === "chance" || kind === "chest";
  const square_id = name.toLowerCase().replaceAll(" ", "_") + (repeated ? `_${index}` : "");
  return { square_id, name, kind, index, group, price, rents };
});

export const DEEDS = SQUARES.filter(({ group }) => group);

const BY_ID = new Map(SQUARES.map((square) => [square.square_id, square]));
const GROUPS = SQUARES.map(({ group }) => DEEDS.filter((deed) => deed.group === group));

export const squareOf = (id: string): Square => BY_ID.get(id) as Square;

export const groupOf = ({ index }: Square): Square[] => GROUPS[index] as Square[];

export const housePrice = ({ index }: Square): number => 50 * Math.ceil(index / 10);

export const interestOn = ({ price }: Square): number => Math.ceil(price / 20);

export const JAIL = 10;
export const BAIL = 50;
export const HOTEL = 5;
