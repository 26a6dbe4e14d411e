import { test } from 'vitest';
import { scratch } from '../support/scratch.ts';
import { SCENARIOS } from './scenarios.ts';

// The short version of `npm run faults`. Each scenario makes its own assertions.
test.each(SCENARIOS)(
  'nothing is lost: %s',
  (_, scenario) => scenario({ root: scratch(), rounds: 4, seconds: 2, seed: 1 }),
  300_000,
);
