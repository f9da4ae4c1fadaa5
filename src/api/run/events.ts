import type { Options } from '../../config/options.ts';
import type { Evidence } from '../../model/evidence.ts';
import type { Finding, Result } from '../../model/finding.ts';
import type { Model } from '../../model/gui.ts';
import type { RunEvent } from '../../model/run-event.ts';
import type { RecordedTest, Recording } from '../../model/suite.ts';
import type { Builds } from '../../report/command-lines.ts';
import type { Checkpoint } from './checkpoints.ts';

/** The evidence of a run's findings. */
export interface RunEvidence {
  byFinding: ReadonlyMap<string, Evidence>;
  /** The start page, relative to a spec's `baseURL`. */
  start: string;
}

/** The tests that one version of the candidate took whole. */
export interface CandidateRun {
  version: string;
  traces: RecordedTest[];
}

export interface FinishedRun {
  candidateRun?: CandidateRun;
  result: Result;
  /** The tests that were judged, as far as they ran. */
  judged: readonly RecordedTest[];
  evidence?: RunEvidence;
  builds: Builds;
  /** The build that the recording is of, where that is known. */
  recorded: string | undefined;
  recording: Recording;
  model: Model | undefined;
  /** It recorded one build, and compared nothing. */
  isRecording?: boolean;
}

/** The library's own events. The run waits for their listeners, which write files. */
interface Milestones {
  /** The run could be resumed from here. The state is costly to make, so a listener asks for it when it wants it. */
  checkpoint: () => Checkpoint;
  finished: FinishedRun;
}

type MilestoneListener<K extends keyof Milestones> = (payload: Milestones[K]) => Promise<void>;

/** Carries one call's events to the caller's listeners, and its milestones to checkpoints and reports. */
export class RunEvents {
  private readonly listeners: { [K in keyof Milestones]: MilestoneListener<K>[] } = { checkpoint: [], finished: [] };
  private readonly announced = new Set<string>();

  constructor(private readonly caller: Pick<Options, 'onEvent' | 'onProgress'>) {}

  /** An event that is the first to hold a finding is preceded by a `finding` event. */
  emit(event: RunEvent): void {
    if (event.type === 'evidence') this.announce([event.finding]);
    if (event.type === 'progress') {
      this.announce(event.progress.findings);
      this.caller.onProgress?.(event.progress);
    }
    this.caller.onEvent?.(event);
  }

  on<K extends keyof Milestones>(milestone: K, listener: MilestoneListener<K>): void {
    this.listeners[milestone].push(listener);
  }

  async reach<K extends keyof Milestones>(milestone: K, payload: Milestones[K]): Promise<void> {
    for (const listener of this.listeners[milestone]) await listener(payload);
  }

  private announce(findings: readonly Finding[]): void {
    for (const finding of findings.filter(({ id }) => !this.announced.has(id))) {
      this.announced.add(finding.id);
      this.emit({ type: 'finding', finding });
    }
  }
}
