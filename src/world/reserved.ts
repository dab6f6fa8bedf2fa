/** The runtime reads its own state from objects of these types, so no client may create one. */
const RESERVED = [
  /^council_/,
  /^user_world_mode_/,
  /^actor_failsafe_/,
  /^nexus_/,
  /^world_(presence|relation|hypothesis|experiment|import|format|continuity)/,
  /^(citizen|civic_)/,
  /^three_minds_/,
  /^(long_shift|psyche_chess|ai_progression)_/,
  /_game_state$/,
];

export const isReservedType = (type: string): boolean => RESERVED.some((pattern) => pattern.test(type));
