// The work of a mock Council on LangGraph.js: three seats, seven rounds, each step checkpointed in SQLite.
import { Annotation, END, START, StateGraph } from "@langchain/langgraph";
import { SqliteSaver } from "@langchain/langgraph-checkpoint-sqlite";

const ROUNDS = ["WHITE", "RED", "BLACK", "YELLOW", "GREEN", "BLUE", "BALLOT"];
const SEATS = ["balanced", "skeptical", "rejecting"];

export function langGraphCouncil(path) {
  const said = Annotation({ reducer: (all, more) => all.concat(more), default: () => [] });
  const graph = new StateGraph(Annotation.Root({ question: Annotation(), said }));
  let before = [START];
  for (const round of ROUNDS) {
    const names = SEATS.map((seat) => `${round}_${seat}`);
    for (const name of names) {
      graph.addNode(name, () => ({ said: [`${name}: More testing is needed, says this mock. A mock reads nothing.`] }));
      graph.addEdge(before.length === 1 ? before[0] : before, name);
    }
    before = names;
  }
  for (const name of before) graph.addEdge(name, END);
  const council = graph.compile({ checkpointer: SqliteSaver.fromConnString(path) });
  return (question) => council.invoke({ question }, { configurable: { thread_id: question } });
}
