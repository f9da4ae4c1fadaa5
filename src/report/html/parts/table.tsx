import type { ComponentChildren, VNode } from 'preact';
import { FirstFew } from './first-few.tsx';

const MOST_ROWS = 20;

interface Props<T> {
  label: string;
  columns: readonly string[];
  items: readonly T[];
  /** The first cell heads its row. */
  cells: (item: T) => ComponentChildren[];
}

export function Table<T>({ label, columns, items, cells }: Props<T>): VNode {
  const row = (item: T): VNode => (
    <tr>{cells(item).map((cell, index) => (index === 0 ? <th scope="row">{cell}</th> : <td>{cell}</td>))}</tr>
  );
  return (
    <FirstFew items={items} most={MOST_ROWS}>
      {(shown) => (
        <div class="panel table">
          <table aria-label={label}>
            <thead>
              <tr>
                {columns.map((column) => (
                  <th key={column} scope="col">
                    {column}
                  </th>
                ))}
              </tr>
            </thead>
            <tbody>{shown.map(row)}</tbody>
          </table>
        </div>
      )}
    </FirstFew>
  );
}
