export interface Problem {
  path: string;
  reason: string;
}

export interface Report {
  added: number;
  updated: number;
  unchanged: number;
  removed: number;
  skipped: Problem[];
  failed: Problem[];
  withoutText: Problem[];
}

export function emptyReport(): Report {
  return { added: 0, updated: 0, unchanged: 0, removed: 0, skipped: [], failed: [], withoutText: [] };
}

export function changesIn({ added, updated, removed }: Report): number {
  return added + updated + removed;
}
