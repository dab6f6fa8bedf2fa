import type { Draw } from "./entries.ts";
import { paint, uncoloured } from "./text.ts";

interface Entry {
  draw: Draw;
  /** A later entry with the same tag takes its place. */
  tag?: string;
  width?: number;
  lines: string[];
}

const MAX_ENTRIES = 20_000;

/** A room's past. Only what is on the screen is drawn, so a frame costs the same however long it grows. */
export class Scrollback {
  /** How many lines lie below the screen. */
  below = 0;
  #entries: Entry[] = [];
  #width = 80;
  #height = 20;
  /** A tall entry whose top is kept in view until the operator scrolls or types a line. */
  #pinned?: Entry;
  #hit?: { needle: string; fromEnd: number };

  add(draw: Draw, { fromTop = false, replaces }: { fromTop?: boolean; replaces?: string } = {}): void {
    const entry = { draw, tag: replaces, lines: [] };
    if (replaces) this.#entries = this.#entries.filter(({ tag }) => tag !== replaces);
    if (this.#entries.push(entry) > MAX_ENTRIES) this.#entries.splice(0, MAX_ENTRIES / 10);
    // Someone who has scrolled back keeps their place.
    if (this.below > 0 && !this.#pinned) this.below += this.#linesOf(entry).length;
    else if (fromTop) this.#pinned = entry;
    else if (this.below === 0) this.#pinned = undefined;
    if (this.#hit) this.#hit.fromEnd += this.#linesOf(entry).length;
  }

  clear(): void {
    this.#entries = [];
    this.toEnd();
  }

  toEnd(): void {
    this.below = 0;
    this.#pinned = undefined;
    this.#hit = undefined;
  }

  /** Positive is back in time. */
  scroll(pages: number): void {
    this.#pinned = undefined;
    this.below = Math.max(0, this.below + Math.round(pages * Math.max(1, this.#height - 2)));
  }

  get searching(): string | undefined {
    return this.#hit?.needle;
  }

  /** Scrolls to the next older line that holds the text, in any case, and starts again after the oldest. */
  find(text: string): boolean {
    const needle = text.toLowerCase();
    const last = this.#hit?.needle === needle ? this.#hit.fromEnd : -1;
    const fromEnd = this.#hitBefore(last, needle) ?? this.#hitBefore(-1, needle);
    if (fromEnd === undefined) return false;
    this.toEnd();
    this.#hit = { needle, fromEnd };
    this.below = Math.max(0, fromEnd - (this.#height >> 1));
    return true;
  }

  text(): string {
    return uncoloured(this.#entries.flatMap((entry) => this.#linesOf(entry)).join("\n"));
  }

  /** At most `height` lines. */
  view(width: number, height: number): string[] {
    if (width !== this.#width) this.#hit = undefined;
    this.#width = width;
    this.#height = height;
    if (this.#pinned) {
      const from = this.#entries.lastIndexOf(this.#pinned);
      const tall = this.#entries.slice(from).reduce((sum, entry) => sum + this.#linesOf(entry).length, 0);
      this.below = Math.max(0, tall - height);
    }
    const drawn: string[][] = [];
    let count = 0;
    for (let index = this.#entries.length - 1; index >= 0 && count < this.below + height; index -= 1) {
      const lines = this.#linesOf(this.#entries[index] as Entry);
      count += lines.length;
      drawn.push(lines);
    }
    this.below = Math.max(0, Math.min(this.below, count - height));
    const top = Math.min(count, this.below + height);
    // No entry is empty, so this many of them fill the screen.
    const oldest = drawn.slice(-height).reverse();
    const shown = oldest.flat().slice(count - top, count - this.below);
    const marked = top - 1 - (this.#hit?.fromEnd ?? -1);
    return shown.map((line, row) => (this.#hit && row === marked ? paint("inverse", uncoloured(line)) : line));
  }

  /** Goes back only as far as it must, since an entry that was never on the screen has yet to be drawn. */
  #hitBefore(last: number, needle: string): number | undefined {
    let fromEnd = 0;
    let next = "";
    for (const entry of this.#entries.toReversed()) {
      for (const drawn of this.#linesOf(entry).toReversed()) {
        const line = uncoloured(drawn).toLowerCase();
        // The text may run on into the next line.
        const at = `${line} ${next.replace(/^[\s┃]+/, "")}`.indexOf(needle);
        if (fromEnd > last && at >= 0 && at < line.length) return fromEnd;
        next = line;
        fromEnd += 1;
      }
    }
    return undefined;
  }

  #linesOf(entry: Entry): string[] {
    if (entry.width !== this.#width) Object.assign(entry, { width: this.#width, lines: entry.draw(this.#width) });
    return entry.lines;
  }
}
