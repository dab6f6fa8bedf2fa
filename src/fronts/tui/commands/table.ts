import { AGENT_COMMANDS } from "./agents.ts";
import { CHAT_COMMANDS } from "./chat.ts";
import { CIVIC_COMMANDS } from "./civic.ts";
import type { Command } from "./command.ts";
import { COUNCIL_COMMANDS } from "./council.ts";
import { CULTURE_COMMANDS } from "./culture.ts";
import { EVIDENCE_COMMANDS } from "./evidence.ts";
import { GAME_COMMANDS } from "./games.ts";
import { helpCommand } from "./help.ts";
import { RECORD_COMMANDS } from "./records.ts";
import { ROOM_COMMANDS } from "./rooms.ts";
import { SEAT_COMMANDS } from "./seats.ts";
import { SHORTHAND_COMMANDS } from "./shorthand.ts";
import { TRAP_COMMANDS } from "./trap.ts";
import { WALL_COMMANDS } from "./wall.ts";

/** Every command, under its heading in `/help`. To add one, add it to a group, or add a group here. */
const GROUPS: Record<string, Command[]> = {
  Council: COUNCIL_COMMANDS,
  Seats: SEAT_COMMANDS,
  Evidence: EVIDENCE_COMMANDS,
  Records: RECORD_COMMANDS,
  Chat: CHAT_COMMANDS,
  Rooms: ROOM_COMMANDS,
  Wall: WALL_COMMANDS,
  Agents: AGENT_COMMANDS,
  Games: GAME_COMMANDS,
  Culture: CULTURE_COMMANDS,
  Civic: CIVIC_COMMANDS,
  Trap: TRAP_COMMANDS,
  Shorthand: SHORTHAND_COMMANDS,
};

export const COMMANDS: Command[] = [helpCommand(GROUPS), ...Object.values(GROUPS).flat()];
