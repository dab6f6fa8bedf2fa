import { invalid } from "../core/errors.ts";

const HOUR_MS = 3_600_000;
const UNIT_HOURS: Record<string, number> = { h: 1, d: 24, w: 168 };

/** Unix milliseconds for an age such as `7d`, a date, or words such as "last monday". A day starts at local midnight. */
export async function sinceMs(text: string): Promise<number> {
  const [, count, unit = ""] = /^(\d{1,6}) ?(h|d|w)(?:ours?|ays?|eeks?)?$/i.exec(text.trim()) ?? [];
  if (count) return Date.now() - Number(count) * (UNIT_HOURS[unit.toLowerCase()] ?? 0) * HOUR_MS;
  if (/^\d{1,2}[/.-]\d{1,2}\b/.test(text.trim()))
    throw invalid(`"${text}" could be day first or month first. Write the date as YYYY-MM-DD.`);
  const [parsed] = (await import("chrono-node")).parse(text);
  if (!parsed || parsed.text !== text.trim())
    throw invalid(`"${text}" is not a time. Give a date such as 2027-01-31, an age such as 7d, or "yesterday".`);
  const date = parsed.date();
  if (!parsed.start.isCertain("hour")) date.setHours(0, 0, 0, 0);
  // A bare weekday or month means the one that has passed.
  if (date.getTime() > Date.now() && !parsed.start.isCertain("year")) {
    if (parsed.start.isCertain("month")) date.setFullYear(date.getFullYear() - 1);
    else date.setDate(date.getDate() - (parsed.start.isCertain("weekday") ? 7 : 1));
  }
  return date.getTime();
}
