import { createLogUpdate } from 'log-update';
import { getOrCreate } from '../../model/collections.ts';
import type { Progress } from '../../model/run-event.ts';
import { counted } from '../../model/text.ts';
import { findingHeadline } from './finding.ts';
import { progressLine, STAGE_WORDS } from './progress-line.ts';
import { isLive, type Output, styleFor } from './style.ts';

const REDRAW_EVERY_MS = 100;

export interface ProgressDisplay {
  show: (progress: Progress) => void;
  /** Prints a line that stays. */
  note: (line: string) => void;
  close: () => void;
}

interface Display {
  /** `news` are the headlines of the findings that it has not shown yet. */
  show: (progress: Progress, news: string[]) => void;
  note: (line: string) => void;
  close: () => void;
}

export function progressDisplay(stream: Output): ProgressDisplay {
  const screen = isLive(stream) ? redrawnLine(stream) : plainLog(stream);
  const told = new Set<string>();
  return {
    show(progress: Progress): void {
      const news = progress.findings.filter(({ id }) => !told.has(id));
      for (const { id } of news) told.add(id);
      screen.show(
        progress,
        news.map((finding) => findingHeadline(finding, styleFor(stream))),
      );
    },
    note: screen.note,
    close: screen.close,
  };
}

function redrawnLine(stream: Output): Display {
  // A hidden cursor would stay hidden if the process were killed.
  const draw = createLogUpdate(stream, { showCursor: true });
  const starts = new Map<Progress['stage'], { at: number; done: number }>();
  let drawnAt = -Infinity;
  return {
    show(progress: Progress, news: string[]): void {
      if (progress.stage === 'resume') {
        draw.persist(`${STAGE_WORDS.resume}.`);
        return;
      }
      for (const line of news) draw.persist(line);
      const now = performance.now();
      const start = getOrCreate(starts, progress.stage, () => ({ at: now, done: progress.done }));
      if (now > start.at && now - drawnAt < REDRAW_EVERY_MS) return;
      drawnAt = now;
      draw(progressLine(progress, now > start.at ? (progress.done - start.done) / (now - start.at) : 0));
    },
    note: (line: string): void => draw.persist(line),
    close: (): void => draw.clear(),
  };
}

function plainLog(stream: Output): Display {
  const begun = new Set<Progress['stage']>();
  return {
    // A log keeps all that is written, and the findings follow in full.
    show({ stage, findings }: Progress, news: string[]): void {
      if (!begun.has(stage)) stream.write(`${STAGE_WORDS[stage]}…\n`);
      begun.add(stage);
      if (news.length > 0) stream.write(`${counted(findings.length, 'finding')} so far.\n`);
    },
    note: (line: string): void => void stream.write(`${line}\n`),
    close: (): void => undefined,
  };
}
