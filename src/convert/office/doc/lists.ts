// The definitions of lists (PlfLst), and the overrides by which paragraphs refer to them (PlfLfo).
import { formatOfCode, LEVEL_COUNT, type ListLevel, type ListOverride } from '../word/lists.ts';
import { i32, slice, u8, u16, u32, xst } from './bytes.ts';
import { applyCharacterSprms } from './characters.ts';
import type { Fib } from './fib.ts';
import { readSprms } from './sprms.ts';

const LSTF_SIZE = 28;
const LVLF_SIZE = 28;
const LFO_SIZE = 16;
const LFOLVL_SIZE = 8;
const SIMPLE_LIST = 0x01;
const LEGAL = 0x04;
const NO_RESTART = 0x08;
const OVERRIDES_START = 0x10;
const OVERRIDES_FORMAT = 0x20;

export function readListOverrides(fib: Fib, fonts: string[]): ListOverride[] {
  const lists = readLists(fib.tableOnward('PlfLst'), fonts);
  const bytes = fib.tableOnward('PlfLfo');
  const count = u32(bytes, 0);
  const overrides: ListOverride[] = [];
  let at = 4 + count * LFO_SIZE;
  for (let index = 0; index < count && at <= bytes.length + 4 * count; index++) {
    const lfo = slice(bytes, 4 + index * LFO_SIZE, LFO_SIZE);
    if (lfo.length < LFO_SIZE) break;
    const listId = i32(lfo, 0);
    const levels = [...(lists.get(listId) ?? [])];
    const restarts = new Set<number>();
    at += 4;
    for (let left = Math.min(u8(lfo, 12), LEVEL_COUNT); left > 0; left--) {
      const [start, flags] = [i32(bytes, at), u8(bytes, at + 4)];
      const depth = flags & 0x0f;
      const level = levels[depth];
      at += LFOLVL_SIZE;
      if (flags & OVERRIDES_FORMAT) [levels[depth], at] = readLevel(bytes, at, fonts);
      else if (flags & OVERRIDES_START && level) levels[depth] = { ...level, start };
      if (flags & OVERRIDES_START) restarts.add(depth);
    }
    overrides.push({ listId, levels, restarts });
  }
  return overrides;
}

function readLists(bytes: Buffer, fonts: string[]): Map<number, ListLevel[]> {
  const lists = new Map<number, ListLevel[]>();
  const count = u16(bytes, 0);
  let at = 2 + count * LSTF_SIZE;
  for (let index = 0; index < count && at < bytes.length; index++) {
    const lstf = slice(bytes, 2 + index * LSTF_SIZE, LSTF_SIZE);
    const levelCount = u8(lstf, 26) & SIMPLE_LIST ? 1 : LEVEL_COUNT;
    const levels: ListLevel[] = [];
    for (let depth = 0; depth < levelCount; depth++)
      [levels[depth], at] = readLevel(bytes, at, fonts);
    lists.set(i32(lstf, 0), levels);
  }
  return lists;
}

/** Also gives where the next record starts. */
function readLevel(bytes: Buffer, at: number, fonts: string[]): [ListLevel, number] {
  const flags = u8(bytes, at + 5);
  const chpxAt = at + LVLF_SIZE + u8(bytes, at + 25);
  const chpx = slice(bytes, chpxAt, u8(bytes, at + 24));
  const template = xst(bytes, chpxAt + chpx.length);
  const level: ListLevel = {
    start: i32(bytes, at),
    format: formatOfCode(u8(bytes, at + 4)),
    template,
    font: applyCharacterSprms({}, readSprms(chpx), fonts).font,
    isLegal: (flags & LEGAL) !== 0,
    restartLimit: flags & NO_RESTART ? u8(bytes, at + 26) : undefined,
  };
  return [level, chpxAt + chpx.length + 2 + 2 * template.length];
}
