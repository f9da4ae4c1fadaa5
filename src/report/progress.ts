import { createLogUpdate } from 'log-update';
import { getOrCreate } from '../model/collections.ts';
import type { Progress } from '../model/options.ts';
import { findingHeadline } from './finding.ts';
import { progressLine, STAGE_WORDS } from './progress-line.ts';
import { isLive, type Output, styleFor } from './terminal.ts';

const REDRAW_EVERY_MS = 100;

export interface ProgressDisplay {
  show: (progress: Progress) => void;
  close: () => void;
}

export function progressDisplay(stream: Output): ProgressDisplay {
  return isLive(stream) ? redrawnLine(stream) : plainLog(stream);
}

function redrawnLine(stream: Output): ProgressDisplay {
  // A hidden cursor would stay hidden if the process were killed.
  const draw = createLogUpdate(stream, { showCursor: true });
  const starts = new Map<Progress['stage'], { at: number; done: number }>();
  const told = new Set<string>();
  let drawnAt = -Infinity;
  return {
    show(progress: Progress): void {
      if (progress.stage === 'resume') {
        draw.persist(`${STAGE_WORDS.resume}.`);
        return;
      }
      for (const finding of progress.findings.filter(({ id }) => !told.has(id))) {
        told.add(finding.id);
        draw.persist(findingHeadline(finding, styleFor(stream)));
      }
      const now = performance.now();
      const start = getOrCreate(starts, progress.stage, () => ({ at: now, done: progress.done }));
      if (now > start.at && now - drawnAt < REDRAW_EVERY_MS) return;
      drawnAt = now;
      draw(progressLine(progress, now > start.at ? (progress.done - start.done) / (now - start.at) : 0));
    },
    close: (): void => draw.clear(),
  };
}

function plainLog(stream: Output): ProgressDisplay {
  const style = styleFor(stream);
  const told = new Set<string>();
  const tellOnce = (key: string, line: () => string): void => {
    if (!told.has(key)) stream.write(`${line()}\n`);
    told.add(key);
  };
  return {
    show({ stage, findings }: Progress): void {
      tellOnce(stage, () => `${STAGE_WORDS[stage]}…`);
      for (const finding of findings) tellOnce(finding.id, () => findingHeadline(finding, style));
    },
    close: (): void => undefined,
  };
}
