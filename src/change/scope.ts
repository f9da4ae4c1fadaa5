import type { Binding, CodeFunction } from './outline.ts';

/** The variables of a function or a block. */
export class Scope {
  /** Where `var` and function declarations go. */
  readonly ofFunction: Scope;
  private bindings: Map<string, Binding> | undefined;

  private constructor(
    private readonly owner: CodeFunction,
    private readonly outer: Scope | undefined,
    private readonly kind: 'global' | 'function' | 'block',
  ) {
    this.ofFunction = kind === 'block' && outer ? outer.ofFunction : this;
  }

  /** What a classic script declares at its top is global, and keeps its name. */
  static ofScript(topLevel: CodeFunction, isModule: boolean): Scope {
    return new Scope(topLevel, undefined, isModule ? 'function' : 'global');
  }

  block(): Scope {
    return new Scope(this.owner, this, 'block');
  }

  function(owner: CodeFunction): Scope {
    return new Scope(owner, this, 'function');
  }

  declare(name: string, imported?: string): void {
    if (this.kind === 'global' || this.bindings?.has(name)) return;
    this.bindings ??= new Map();
    this.bindings.set(name, { name, owner: this.owner, imported });
  }

  /** Gives nothing for a global. */
  lookUp(name: string): Binding | undefined {
    return this.bindings?.get(name) ?? this.outer?.lookUp(name);
  }
}
