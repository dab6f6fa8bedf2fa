import {
  absDependencies,
  addDependencies,
  ceilDependencies,
  cosDependencies,
  create,
  divideDependencies,
  eDependencies,
  type FactoryFunctionMap,
  factorialDependencies,
  floorDependencies,
  log2Dependencies,
  log10Dependencies,
  logDependencies,
  maxDependencies,
  minDependencies,
  modDependencies,
  multiplyDependencies,
  parseDependencies,
  piDependencies,
  powDependencies,
  roundDependencies,
  sinDependencies,
  sqrtDependencies,
  subtractDependencies,
  tanDependencies,
  unaryMinusDependencies,
  unaryPlusDependencies,
  unitDependencies,
} from "mathjs";

// Naming the parts lets the build leave out the rest of the library, which is slow to load.
const PARTS = {
  ...{ parseDependencies, unitDependencies, piDependencies, eDependencies, factorialDependencies },
  ...{ addDependencies, subtractDependencies, multiplyDependencies, divideDependencies, modDependencies },
  ...{ unaryMinusDependencies, unaryPlusDependencies, powDependencies, sqrtDependencies, absDependencies },
  ...{ sinDependencies, cosDependencies, tanDependencies, logDependencies, log2Dependencies, log10Dependencies },
  ...{ ceilDependencies, floorDependencies, roundDependencies, minDependencies, maxDependencies },
} as FactoryFunctionMap;

const DIGITS = 100;

/** In decimals, so that 0.1 + 0.2 is 0.3 and a long product keeps every digit. */
export const math = create(PARTS, { number: "BigNumber", precision: DIGITS, relTol: 1e-90, absTol: 1e-93 });
