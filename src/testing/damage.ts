import fc from "fast-check";

/** A text with a few spans cut out, repeated or overwritten. */
export const damaged = (text) => {
  const insert = fc.oneof(
    fc.string({ unit: "binary", maxLength: 3 }),
    fc.constantFrom("\n", '"', "-", "@@", "9".repeat(20), "null", "../"),
  );
  const edit = fc.tuple(fc.nat(text.length), fc.nat(12), fc.option(insert));
  return fc
    .array(edit, { minLength: 1, maxLength: 3 })
    .map((edits) =>
      edits.reduce(
        (sofar, [at, length, put]) =>
          sofar.slice(0, at) + (put ?? sofar.slice(at, at + length).repeat(2)) + sofar.slice(at + length),
        text,
      ),
    );
};
