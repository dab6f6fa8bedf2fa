import { Editor, type Terminal, TUI } from "@earendil-works/pi-tui";
import type { Desk } from "../desk.ts";
import { fit, label, paint, widthOf } from "../screen/text.ts";
import { completion } from "./completion.ts";

const dim = (text: string): string => paint("dim", text);
const chosen = (text: string): string => paint("cyan", text);
const selectList = { selectedPrefix: chosen, selectedText: chosen, description: dim, scrollInfo: dim, noMatch: dim };

export function openEditor(desk: Desk, terminal: Terminal): Editor {
  // The library's own screen is never started: the editor only asks it for the size, and for a new frame.
  const host = Object.assign(new TUI(terminal), { requestRender: () => desk.onChange() });
  const editor = new Editor(host, { borderColor: () => "", selectList }, { autocompleteMaxVisible: 7 });
  editor.focused = true;
  editor.setAutocompleteProvider(completion(desk));
  for (const line of desk.saved.history) editor.addToHistory(line);
  return editor;
}

/** The prompt and the text beside it, then the menu. The editor's two borders are the empty lines. */
export function editorLines({ room }: Desk, editor: Editor, columns: number): string[] {
  const prompt = `${fit(label(room.name), columns >> 2)}> `;
  const indent = " ".repeat(widthOf(prompt));
  return editor
    .render(Math.max(4, columns - indent.length))
    .filter(Boolean)
    .map((line, index) => (index === 0 ? paint("bold", prompt) : indent) + line);
}
