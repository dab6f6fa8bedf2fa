import { canonical } from "../../core/canonical.ts";
import type { Context } from "../../core/operation.ts";
import { readEach } from "../read-each.ts";
import { summaryOf } from "../summary.ts";
import { objectOf, type WorldObject, worldService } from "../world.ts";
import { RELATION, type Relation } from "./kinds.ts";
import { linkIndex, linksIn } from "./links.ts";

export type GraphNode = { ref: string; object_type: string; summary: string };
export type GraphEdge = { from: string; to: string; label: string };
export type Graph = { root_ref: string; nodes: GraphNode[]; edges: GraphEdge[]; truncated: boolean };

const MAX_NODES = 200;

/** A field's name without its `_ref` and, after `previous`, without the kind of thing. */
const labelOf = (field: string): string => field.replace(/_refs?$/, "").replace(/^previous_.*/, "previous");

function edgesFrom({ object_id, payload }: WorldObject): GraphEdge[] {
  return linksIn(payload).map(({ field, ref }) => ({ from: object_id, to: ref, label: labelOf(field) }));
}

/** A relation is drawn as one edge between its ends. */
function edgesOf(record: WorldObject): GraphEdge[] {
  if (record.object_type !== RELATION) return edgesFrom(record);
  const { source_ref, target_ref, relation_type } = record.payload as Relation;
  return [{ from: source_ref, to: target_ref, label: relation_type }];
}

/** What an object points at, and the lineage and presence records that point at it, nearest first. */
export function graphOf(context: Context, root: WorldObject, depth: number): Graph {
  const world = context.use(worldService);
  const db = world.store.indexed(linkIndex);
  const reached = new Map([[root.object_id, { object: root, steps: 0 }]]);
  const edges = new Map<string, GraphEdge>();
  let truncated = false;
  for (const [ref, { object, steps }] of reached) {
    if (steps === depth) break;
    const select = "SELECT seq FROM lineage_links WHERE digest = unhex(?) LIMIT ?";
    const rows = db.all<{ seq: number }>(select, ref.slice(-64), MAX_NODES + 1);
    const incoming = readEach(context, rows, ({ seq }) => edgesOf(objectOf(world.store.at(seq)))).flat();
    truncated ||= rows.length > MAX_NODES;
    for (const edge of [...edgesFrom(object), ...incoming.filter(({ from, to }) => from === ref || to === ref)]) {
      const other = edge.from === ref ? edge.to : edge.from;
      if (!reached.has(other) && reached.size === MAX_NODES) truncated = true;
      else if (!reached.has(other)) {
        const [found] = readEach(context, [other], (wanted) => world.find(wanted));
        if (found) reached.set(other, { object: found, steps: steps + 1 });
      }
      if (reached.has(other)) edges.set(canonical(edge), edge);
    }
  }
  const nodes = [...reached].map(([ref, { object }]) => ({
    ref,
    object_type: object.object_type,
    summary: summaryOf(object.payload),
  }));
  return { root_ref: root.object_id, nodes, edges: [...edges.values()], truncated };
}
