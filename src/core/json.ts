/** A double with a whole value. The protocol keeps `1.0` apart from `1`, which a JavaScript number cannot. */
export class Double {
  readonly value: number;

  constructor(value: number) {
    this.value = value;
  }

  valueOf(): number {
    return this.value;
  }

  toJSON(): number {
    return this.value;
  }
}

export type Json = null | boolean | number | bigint | Double | string | Json[] | JsonObject;
export type JsonObject = { [key: string]: Json };

export const double = (value: number): number | Double => (Number.isInteger(value) ? new Double(value) : value);

export const isJsonObject = (value: unknown): value is JsonObject =>
  typeof value === "object" && value !== null && !Array.isArray(value) && !(value instanceof Double);
