/** A seat that has made a move of its own. The model is null where the caller typed the move for it. */
export type Mover = { player_id: string; model_id: string | null };

/** What progression reads of a stored game state. */
export type Played = {
  controllers: Record<string, "human" | "ai">;
  completed: boolean;
  moved_by: Mover[];
};
