import { render, type VNode } from 'preact';
import type { StudyResult } from '../../../model/study.ts';
import { unpack } from '../../packing.ts';
import { type ShownStudy, sourceInWords } from '../../study-words.ts';
import { Section } from '../parts/section.tsx';
import { Table } from '../parts/table.tsx';
import { Chart } from './chart.tsx';

function Result({ result: { id, title, paper, advice, plot, table } }: { result: StudyResult }): VNode {
  return (
    <Section title={title} note={sourceInWords(paper)}>
      <p class={plot ? 'advice' : 'advice inconclusive'}>{advice}</p>
      {plot && <Chart plot={plot} table={table} title={title} />}
      {table.rows.length > 0 && (
        <details>
          <summary>The figures, which are also in {id}.csv</summary>
          <Table
            label={title}
            columns={table.columns}
            items={table.rows}
            cells={(row) => row.map((cell) => cell ?? '–')}
          />
        </details>
      )}
    </Section>
  );
}

function StudyPage({ study: { target, summary, scaledDown, results } }: { study: ShownStudy }): VNode {
  return (
    <>
      <header class="masthead">
        <h1>
          <span class="brand">guirip</span> Study
        </h1>
        <p class="muted">
          <code>{target}</code> · {summary}
        </p>
      </header>
      <main class="page study">
        {scaledDown.length > 0 && (
          <Section title="Scaled down">
            <ul>
              {scaledDown.map((sentence) => (
                <li key={sentence}>{sentence}</li>
              ))}
            </ul>
          </Section>
        )}
        {results.map((result) => (
          <Result key={result.id} result={result} />
        ))}
      </main>
    </>
  );
}

const study = unpack<ShownStudy>(document.getElementById('data')?.textContent ?? '');
render(<StudyPage study={study} />, document.body.appendChild(document.createElement('div')));
