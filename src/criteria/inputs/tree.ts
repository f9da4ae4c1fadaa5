import { uniq } from 'es-toolkit/array';
import type { KeyPath, Refuse } from '../../model/errors.ts';
import type { Condition, InputRow, InputSpec, TreeTest } from '../../model/partitions.ts';
import type { IndexRow } from '../shape.ts';
import { baseRows } from './base-choice.ts';
import { constraintsInWords, InputRules } from './rules.ts';
import { type InputCell, Space, wayOut } from './space.ts';

/** What the nodes from the root down to one of them say together. */
interface TreePath {
  readonly blocks: InputRow;
  /** Texts that are no blocks. They stand in the row, and the constraints know nothing of them. */
  readonly values: InputRow;
  readonly expect: Record<string, string>;
  readonly requirements: readonly string[];
}

/**
 * A test for each prime path, with the partitions that it leaves open at the first base. Branches may be shared but
 * never loop, so those are the paths from the root to a leaf.
 */
export function treeTests(spec: InputSpec, refuse?: Refuse): TreeTest[] {
  const space = new Space(spec, refuse);
  const rules = new InputRules(spec.constraints ?? [], space);
  const base = baseRows(spec.bases ?? [], rules)[0] as IndexRow;

  function testsBelow(above: TreePath, nodes: readonly Condition[], list: KeyPath): TreeTest[] {
    return nodes.flatMap((node, index): TreeTest[] => {
      const at = [...list, index];
      checkRequirements(node, spec, at, space);
      const path: TreePath = {
        ...picked(above, node.when ?? {}, [...at, 'when'], space),
        expect: { ...above.expect, ...node.expect },
        requirements: uniq([...above.requirements, ...(node.requirements ?? [])]),
      };
      if (node.branches?.length) return testsBelow(path, node.branches, [...at, 'branches']);
      return [{ row: rowOf(path, base, at, rules), expect: path.expect, requirements: [...path.requirements] }];
    });
  }
  return testsBelow({ blocks: {}, values: {}, expect: {}, requirements: [] }, spec.tree ?? [], ['tree']);
}

function checkRequirements(node: Condition, { requirements }: InputSpec, at: KeyPath, space: Space): void {
  const stranger = requirements && node.requirements?.find((id): boolean => !Object.hasOwn(requirements, id));
  if (!requirements || stranger === undefined) return;
  const next = wayOut(stranger, Object.keys(requirements), 'them');
  throw space.refuse(`"${stranger}" is not among the requirements; ${next}`, [...at, 'requirements']);
}

function picked(above: TreePath, when: InputRow, at: KeyPath, space: Space): Pick<TreePath, 'blocks' | 'values'> {
  const [blocks, values] = [new Map(Object.entries(above.blocks)), new Map(Object.entries(above.values))];
  for (const [key, text] of Object.entries(when)) {
    // A tree without partitions is a table of ready rows, whose columns may have any name.
    const partition = space.names.length > 0 ? space.partitionOf(key, at) : -1;
    const [name, known] = [space.names[partition] ?? key, space.blocks[partition] ?? []];
    const picks = known.includes(text) ? blocks : values;
    const meant = picks === values && known.find((block): boolean => block.toLowerCase() === text.toLowerCase());
    if (meant) {
      const problem = `"${text}" differs from the block "${meant}" only in letter case`;
      throw space.refuse(`${problem}; write that, or add this one to the blocks`, [...at, key]);
    }
    if ((picks.get(name) ?? text) !== text) {
      const problem = `"${name}" cannot be "${text}" below a node where it is "${picks.get(name)}"`;
      throw space.refuse(`${problem}; move this node, or take one of them out`, [...at, key]);
    }
    picks.set(name, text);
  }
  return { blocks: Object.fromEntries(blocks), values: Object.fromEntries(values) };
}

function rowOf({ blocks, values }: TreePath, base: IndexRow, at: KeyPath, rules: InputRules): InputRow {
  const { space } = rules;
  const cells = Object.entries(blocks).map(([name, text]): InputCell => space.cellOf(name, text, at));
  const invalid = Object.keys(space.named(cells.filter((cell): boolean => space.isInvalid(cell))));
  if (invalid.length > 1) {
    const problem = `this path has invalid blocks in "${invalid[0]}" and "${invalid[1]}", and one would mask the other`;
    throw space.refuse(`${problem}; give each a path of its own`, at);
  }
  const row = rules.completeLike(cells, base);
  if (row) return { ...space.namedRow(row), ...values };
  throw space.refuse(`this path is ruled out by ${constraintsInWords(rules.blame(cells))}; choose other blocks`, at);
}
