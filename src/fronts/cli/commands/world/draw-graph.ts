import { harmless, oneLine } from "../../../../core/text.ts";
import type { Graph, GraphEdge, GraphNode } from "../../../../world/lineage/graph.ts";
import { short } from "./shared.ts";

const captionOf = ({ ref, object_type, summary }: GraphNode): string =>
  oneLine(harmless(`${short(ref)} ${object_type.replace(/^world_/, "")}${summary && `: ${summary}`}`));

/** Each object is spelt out once, where it is nearest to the root; another edge to it gives only its ref. */
export function asTree({ root_ref, nodes, edges, truncated }: Graph): string {
  const captions = new Map(nodes.map((node) => [node.ref, captionOf(node)]));
  const branches = new Map<string, { edge: GraphEdge; child: string; first: boolean }[]>([[root_ref, []]]);
  // Edges come nearest first, so one end of each is in the tree already.
  for (const edge of edges) {
    const [parent, child] = branches.has(edge.from) ? [edge.from, edge.to] : [edge.to, edge.from];
    branches.get(parent)?.push({ edge, child, first: !branches.has(child) });
    if (!branches.has(child)) branches.set(child, []);
  }
  const linesUnder = (ref: string, indent: string): string[] =>
    (branches.get(ref) ?? []).flatMap(({ edge, child, first }, at, all) => {
      const last = at === all.length - 1;
      const label = oneLine(edge.label);
      const arrow = edge.from === ref ? `→ ${label}` : `← ${label}`;
      const line = `${indent}${last ? "└─" : "├─"} ${arrow}  ${first ? captions.get(child) : short(child)}`;
      return first ? [line, ...linesUnder(child, indent + (last ? "   " : "│  "))] : [line];
    });
  const more = truncated ? ["… and more. Start from one of these, or lower --depth."] : [];
  return [captions.get(root_ref), ...linesUnder(root_ref, ""), ...more].join("\n");
}

/** Anything that Mermaid could read as syntax or HTML becomes an entity. */
const quoted = (text: string): string =>
  `"${text.replace(/[^\p{L}\p{N} .,:_·…-]/gu, (char) => `#${char.codePointAt(0)};`)}"`;

export function asMermaid({ nodes, edges, truncated }: Graph): string {
  return [
    "flowchart BT",
    ...nodes.map((node) => `  o${short(node.ref)}[${quoted(captionOf(node))}]`),
    ...edges.map(({ from, to, label }) => `  o${short(from)} -->|${quoted(label || "ref")}| o${short(to)}`),
    ...(truncated ? ["  %% There is more than is drawn here."] : []),
  ].join("\n");
}
