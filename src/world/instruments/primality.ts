import * as z from "zod/mini";
import { Integer } from "../../core/fields.ts";
import { ref } from "../../core/ref.ts";

export const PRIMALITY = "nexus.integer-primality/1";

export const Values = z.array(Integer(2, 10_000_000)).check(z.minLength(1), z.maxLength(128));

function smallestFactor(value: number): number | null {
  for (let factor = 2; factor * factor <= value; factor += 1) if (value % factor === 0) return factor;
  return null;
}

export function testPrimality(input: { values: number[] }) {
  const { values } = input;
  const results = values.map((value) => {
    const smallest_factor = smallestFactor(value);
    return { value, is_prime: smallest_factor === null, smallest_factor };
  });
  const composite_values = results.filter(({ is_prime }) => !is_prime).map(({ value }) => value);
  return {
    instrument_id: PRIMALITY,
    input_ref: ref("integer_fixture", input),
    value_count: values.length,
    values,
    results,
    all_prime: composite_values.length === 0,
    composite_values,
  };
}
