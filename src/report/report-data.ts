import type { AdequacyReport } from '../model/adequacy.ts';
import type { Shots } from '../model/evidence.ts';
import type { Finding, Result } from '../model/finding.ts';
import type { InteractionGraph, Model } from '../model/gui.ts';
import type { Row } from '../model/suite.ts';
import type { Overlap, TestedRun } from './headline.ts';

export interface ShownFinding extends Finding {
  shots: Shots;
  /** Each difference in plain words, in their order. */
  sentences: string[];
  /** The same for what is folded into it, each with its last steps. */
  foldedSentences?: string[];
  /** Shell lines that replay and accept this finding alone. */
  commands: { replay?: string; approve?: string };
  /** `path` starts at the report's folder. */
  spec?: { path: string; source: string };
  /** A Playwright trace of the candidate, by its path from the report's folder. */
  trace?: string;
}

/** The data of the HTML, Markdown and JUnit reports. */
export interface ReportData {
  /** As the user named them. With no golden build, the candidate was compared with a recording or only with itself. */
  builds?: { golden?: string; candidate: string };
  findings: ShownFinding[];
  /** Absent where two stored files were compared, and no test ran. */
  run?: Omit<Result, 'findings'> &
    TestedRun & {
      adequacy: AdequacyReport;
      /** The events that are combined, and each judged test's interactions. */
      pairs: { events: string[]; ran: Row[] };
      /** Those of the rows that ran. */
      testedEvents: string[];
    };
  /** Where two recordings were compared. */
  overlap?: Overlap;
  /** Why a run gave no result. It may quote the app. */
  error?: string;
  gui?: { model: Model; graph: InteractionGraph };
}
