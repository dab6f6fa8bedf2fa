import { plural } from "../../core/text.ts";
import type { Computed } from "./computed.ts";

const DAY_MS = 86_400_000;
const WEEKDAYS = "Sunday Monday Tuesday Wednesday Thursday Friday Saturday".split(" ");
const MONTHS = "January February March April May June July August September October November December".split(" ");
const NEAR_DAYS: Record<string, number> = { yesterday: -1, today: 0, now: 0, tomorrow: 1 };
const NEEDS_CLOCK =
  "That depends on today's date, and a Council must be able to replay. Give full dates, or use nexus chat.";

const WEEKDAY =
  /^(?:on )?(?:(?:what|which|the) )?(?:day of the week|weekday|day) (?:is|was|will|of|does|did|for) (?:it (?:on )?)?(.+?)(?: be| fall(?: on)?)?$/;
const BETWEEN =
  /^(?:how many |the number of )?(days|weeks) (?:are |is it |were )?(?:there )?(?:between (.+) and (.+)|from (.+) (?:to|until) (.+))$/;
const UNTIL =
  /^(?:how many )?(days|weeks) (?:are |is it |have passed |has it been )?(?:there |left )?(until|till|since) (.+)$/;
const SHIFT =
  /^(?:(?:what|the) (?:date|day) (?:is |was |will it be )?)?(?:in )?(\d{1,5}) (day|week|month|year)s?(?: (after|from|before) (.+)| (ago))?$/;
const NEAR =
  /^(?:(?:what|the) (?:date|day)(?: (?:is|was)(?: it)?)?(?: (today|tomorrow|yesterday))?|(today|tomorrow|yesterday)(?:'s date)?)$/;

/** A calendar day, as midnight UTC, so that no time zone or summer time moves it. */
type Day = Date;

class Unanswerable extends Error {}

const dayOf = (year: number, month: number, day: number): Day => new Date(Date.UTC(year, month, day));
const later = (day: Day, days: number): Day => new Date(day.getTime() + days * DAY_MS);
const written = (day: Day): string =>
  `${WEEKDAYS[day.getUTCDay()]}, ${day.getUTCDate()} ${MONTHS[day.getUTCMonth()]} ${day.getUTCFullYear()}`;

function today(now: Date | undefined): Day {
  if (!now) throw new Unanswerable(NEEDS_CLOCK);
  return dayOf(now.getFullYear(), now.getMonth(), now.getDate());
}

/** The day that all of `text` names. With no year, it is the next such day, or the last if `lean` is -1. */
async function readDay(text: string, now: Date | undefined, lean = 0): Promise<Day | undefined> {
  if (Object.hasOwn(NEAR_DAYS, text)) return later(today(now), NEAR_DAYS[text] ?? 0);
  const date = text.replace(/^christmas(?: day)?/, "25 december").replace(/^new year(?:'s(?: day)?)?/, "1 january");
  if (!/\d/.test(date)) return undefined;
  const [, first, second] = /^(\d\d?)[/.-](\d\d?)(?:[/.-]\d+)?$/.exec(date) ?? [];
  if (Number(first) <= 12 && Number(second) <= 12 && Number(first) !== Number(second)) {
    throw new Unanswerable(`${text} could be day first or month first. Write the month's name.`);
  }
  const { casual } = await import("./chrono.ts");
  const [found] = casual.parse(date, new Date(2000, 5, 15));
  if (found?.text !== date.replace(/^the /, "") && found?.text !== date) return undefined;
  const { start, end } = found;
  if (
    end ||
    !start.isCertain("day") ||
    !start.isCertain("month") ||
    /ago|\bin |later|next|last|from|after|before/.test(date)
  )
    return undefined;
  const inYear = (year: number): Day => dayOf(year, (start.get("month") ?? 1) - 1, start.get("day") ?? 1);
  if (start.isCertain("year")) return /\d{4}/.test(date) ? inYear(start.get("year") ?? 0) : undefined;
  const year = today(now).getUTCFullYear();
  const day = inYear(lean * (inYear(year).getTime() - today(now).getTime()) < 0 ? year + lean : year);
  return day.getUTCDate() === start.get("day") ? day : undefined;
}

function span(unit: string | undefined, from: Day, to: Day): Computed {
  const days = Math.abs(to.getTime() - from.getTime()) / DAY_MS;
  const weeks = `${plural(Math.floor(days / 7), "week")}${days % 7 ? ` and ${plural(days % 7, "day")}` : ""}`;
  const answer = unit === "weeks" ? weeks : plural(days, "day");
  return { answer, working: `From ${written(from)} to ${written(to)} is ${answer}` };
}

function shifted(day: Day, count: number, unit: string): Day {
  if (unit === "day" || unit === "week") return later(day, count * (unit === "week" ? 7 : 1));
  const month = day.getUTCMonth() + count * (unit === "year" ? 12 : 1);
  const lastDay = dayOf(day.getUTCFullYear(), month + 1, 0).getUTCDate();
  return dayOf(day.getUTCFullYear(), month, Math.min(day.getUTCDate(), lastDay));
}

async function work(text: string, now: Date | undefined): Promise<Computed | undefined> {
  const near = NEAR.exec(text);
  if (near) {
    const answer = written(later(today(now), NEAR_DAYS[near[1] ?? near[2] ?? "today"] ?? 0));
    return { answer, working: `By this machine's clock, that is ${answer}` };
  }
  const between = BETWEEN.exec(text);
  if (between) {
    const from = await readDay(between[2] ?? between[4] ?? "", now);
    const to = await readDay(between[3] ?? between[5] ?? "", now);
    return from && to && span(between[1], from, to);
  }
  const until = UNTIL.exec(text);
  if (until) {
    const lean = until[2] === "since" ? -1 : 1;
    const day = await readDay(until[3] ?? "", now, lean);
    if (!day || lean * (day.getTime() - today(now).getTime()) >= 0) return day && span(until[1], today(now), day);
    return { problem: `${written(day)} ${lean > 0 ? "has passed" : "is still to come"}.` };
  }
  const [, count, unit = "", direction, base = "today", ago] = SHIFT.exec(text) ?? [];
  if (count && (direction || ago || /\bin \d/.test(text))) {
    const day = await readDay(base, now);
    const answer = day && written(shifted(day, Number(count) * (ago || direction === "before" ? -1 : 1), unit));
    return answer ? { answer, working: `Counted from ${written(day)}, that is ${answer}` } : undefined;
  }
  const named = WEEKDAY.exec(text)?.[1];
  const day = named && (await readDay(named, now));
  return day ? { answer: WEEKDAYS[day.getUTCDay()] ?? "", working: `That day is ${written(day)}` } : undefined;
}

/** Works out a question about the calendar. Without `now`, the answer never depends on when or where it is asked. */
export const reckon = (question: string, now?: Date): Promise<Computed | undefined> =>
  work(question.toLowerCase(), now).catch((error) => {
    if (error instanceof Unanswerable) return { problem: error.message };
    throw error;
  });
