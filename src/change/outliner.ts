import type { AnyNode, CallExpression, Identifier, MemberExpression, NewExpression, Program } from 'acorn';
import type { Parsed } from '../instrument/parse.ts';
import { entryPointOf, type ProbePoint, statementPointOf } from '../instrument/probe-points.ts';
import { childrenOf, is, isConstant, isFunction, isUnary, type NodeOf } from '../instrument/syntax.ts';
import { getOrCreate } from '../model/collections.ts';
import { shortHash } from '../model/hash.ts';
import type { Binding, CodeFunction, CodeToken, Outline } from './outline.ts';
import { Scope } from './scope.ts';
import { withoutStamps } from './stamps.ts';

/** Nodes that a minifier adds and removes freely. */
const UNSPELLED = new Set([
  'BlockStatement',
  'ExpressionStatement',
  'EmptyStatement',
  'SequenceExpression',
  'VariableDeclaration',
  'ChainExpression',
  'Program',
]);
const OPENS_SCOPE = new Set([
  'BlockStatement',
  'StaticBlock',
  'ForStatement',
  'ForInStatement',
  'ForOfStatement',
  'SwitchStatement',
  'CatchClause',
]);

const DEFINITIONS = [
  'VariableDeclaration',
  'AssignmentExpression',
  'AssignmentPattern',
  'ClassDeclaration',
  'ClassExpression',
  'CatchClause',
  'Property',
  'MethodDefinition',
  'PropertyDefinition',
] as const;
const MODULE_ITEMS = ['ImportDeclaration', 'ExportAllDeclaration', 'ExportNamedDeclaration'] as const;

/** Where the walk is. */
interface Context {
  owner: CodeFunction;
  scope: Scope;
  holder?: CodeToken;
  point?: ProbePoint;
  /** Inside a pattern, the scope in which its names are declared. */
  declares?: Scope;
}

/** Makes the outline of a script that is served from this origin. */
export function outlineOf({ program, kind }: Parsed, origin: string): Outline {
  return new Outliner(origin).run(program, kind === 'module');
}

class Outliner {
  private readonly script: Outline = { functions: [], mentions: new Map(), imports: [] };
  /** A variable may be used before it is declared, so names are looked up after the walk. */
  private readonly uses: [CodeToken, Scope][] = [];

  constructor(private readonly origin: string) {}

  run(program: Program, isModule: boolean): Outline {
    const owner = this.addFunction(program, program);
    this.visitChildren(program, { owner, scope: Scope.ofScript(owner, isModule) });
    for (const [token, scope] of this.uses) {
      const binding = scope.lookUp(token.text);
      token.term = binding ?? token.text;
      if (binding || token.text === 'undefined') token.text = binding ? '' : 'void';
      if (binding?.imported) this.mention(`export ${binding.imported}`, token);
      this.mention(token.term, token);
    }
    for (const one of this.script.functions) one.shape = shapeOf(one);
    return this.script;
  }

  private visit(node: AnyNode, outer: Context): void {
    const context = OPENS_SCOPE.has(node.type) ? { ...outer, scope: outer.scope.block() } : outer;
    if (is(node, 'Identifier')) this.addName(node, context);
    else if (is(node, 'MemberExpression')) this.visitMember(node, context);
    else if (is(node, 'CallExpression', 'NewExpression')) this.visitCall(node, context);
    else if (isFunction(node)) this.visitFunction(node, context);
    else if (isConstant(node) || isUnary(node, 'void') || is(node, 'TemplateElement'))
      this.visitConstant(node, context);
    else if (is(node, ...DEFINITIONS)) this.visitDefinition(node, context);
    else if (is(node, ...MODULE_ITEMS)) this.visitModuleItem(node, context);
    else if (!isIdle(node)) {
      if (is(node, 'ImportExpression')) this.script.imports.push(textOf(node.source));
      if (!UNSPELLED.has(node.type) && !isPlainTemplate(node))
        this.add('operator' in node ? node.operator : node.type, node, context);
      this.visitChildren(node, context);
    }
  }

  private visitMember({ object, property, computed }: MemberExpression, context: Context): void {
    this.visit(object, context);
    this.addKey(property, computed, context);
  }

  /** What follows a string is often kept under it, as in `addCommand('Save', () => …)`. */
  private visitCall(node: CallExpression | NewExpression, context: Context): void {
    const [first, ...others] = node.arguments;
    this.add(`${node.type} ${node.arguments.length}`, node, context);
    this.visit(node.callee, context);
    if (first) this.visit(first, context);
    const last = context.owner.tokens.at(-1);
    const held = last?.isString && last.offset === first?.start ? { ...context, holder: last } : context;
    for (const other of others) this.visit(other, held);
  }

  /** Something that gives a name to a value, which makes that name the holder of the value's code. */
  private visitDefinition(node: NodeOf<(typeof DEFINITIONS)[number]>, context: Context): void {
    const { scope, owner } = context;
    const visitHeld = (value: AnyNode | null | undefined, holder = owner.tokens.at(-1)): void => {
      if (value) this.visit(value, { ...context, declares: undefined, holder });
    };
    if (is(node, 'VariableDeclaration'))
      for (const { id, init } of node.declarations) {
        this.visit(id, { ...context, declares: node.kind === 'var' ? scope.ofFunction : scope });
        visitHeld(init);
      }
    else if (is(node, 'AssignmentExpression', 'AssignmentPattern')) {
      this.add('operator' in node ? node.operator : 'default', node, context);
      this.visit(node.left, context);
      visitHeld(node.right);
    } else if (is(node, 'ClassDeclaration', 'ClassExpression')) {
      const own = is(node, 'ClassExpression') ? scope.block() : scope;
      const holder = node.id ? this.addName(node.id, { ...context, scope: own, declares: own }) : context.holder;
      visitHeld(node.superClass);
      this.visit(node.body, { ...context, scope: own, holder });
    } else if (is(node, 'CatchClause')) {
      if (node.param) this.visit(node.param, { ...context, declares: scope });
      this.visit(node.body, context);
    } else {
      const key = this.addKey(node.key, node.computed, context);
      if (node.value)
        this.visit(node.value, { ...context, holder: key?.term === 'constructor' ? context.holder : key });
    }
  }

  private visitChildren(node: AnyNode, context: Context): void {
    for (const [key, child] of childrenOf(node)) {
      if (key === 'label' || key === 'meta') continue;
      const point = statementPointOf(child, node, key) ?? branchPointOf(child, node, key);
      this.visit(child, point ? { ...context, point } : context);
    }
  }

  private visitFunction(node: Extract<AnyNode, { params: unknown }>, context: Context): void {
    const isDeclared = is(node, 'FunctionDeclaration');
    const name = isDeclared && node.id && this.addName(node.id, { ...context, declares: context.scope.ofFunction });
    const token = this.add(node.async ? 'async function' : 'function', node, {
      ...context,
      holder: name || context.holder,
    });
    const owner = this.addFunction(node, node.body, token);
    const inner = { owner, scope: context.scope.function(owner) };
    if (!isDeclared && node.id) inner.scope.declare(node.id.name);
    for (const parameter of node.params) this.visit(parameter, { ...inner, declares: inner.scope });
    if (is(node.body, 'BlockStatement')) this.visitChildren(node.body, inner);
    else {
      this.add('ReturnStatement', node.body, inner);
      this.visit(node.body, inner);
    }
  }

  /** Bundlers rename and reorder what chunks import and export, so that is no part of a shape. */
  private visitModuleItem(node: NodeOf<(typeof MODULE_ITEMS)[number]>, context: Context): void {
    if (node.source) this.script.imports.push(textOf(node.source));
    if (is(node, 'ExportNamedDeclaration') && node.declaration) {
      const { length } = context.owner.tokens;
      this.visit(node.declaration, context);
      const declared = context.owner.tokens[length];
      if (declared) this.addExport(declared.text, declared.text, node, context);
    }
    for (const specifier of 'specifiers' in node ? node.specifiers : []) {
      if (is(specifier, 'ExportSpecifier'))
        this.addExport(keyOf(specifier.local), keyOf(specifier.exported), node, context);
      else context.scope.declare(specifier.local.name, 'imported' in specifier ? keyOf(specifier.imported) : undefined);
    }
  }

  private addExport(local: string, exported: string, { start }: AnyNode, { owner, scope }: Context): void {
    const token: CodeToken = { text: local, offset: start, isString: false, owner, index: -1 };
    this.uses.push([{ ...token, holder: { ...token, term: `export ${exported}` } }, scope]);
  }

  private visitConstant(node: AnyNode, context: Context): void {
    const value = is(node, 'TemplateElement') ? node.value.cooked : is(node, 'Literal') ? node.value : undefined;
    if (typeof value === 'string') {
      if (value || !is(node, 'TemplateElement'))
        this.addText(withoutStamps(value, this.origin), node, context).isString = true;
    } else if (is(node, 'Literal')) this.add(String(value), node, context);
    else if (isUnary(node, '!') && is(node.argument, 'Literal')) this.add(String(!node.argument.value), node, context);
    else if (isUnary(node, 'void')) {
      this.add('void', node, context);
      if (!isConstant(node.argument)) this.visit(node.argument, context);
    }
  }

  private addKey(key: AnyNode, isComputed: boolean, context: Context): CodeToken | undefined {
    if (is(key, 'Literal') || !isComputed) return this.addText(keyOf(key), key, context);
    this.add('[]', key, context);
    this.visit(key, { ...context, declares: undefined });
    return undefined;
  }

  private addName(node: Identifier, context: Context): CodeToken {
    context.declares?.declare(node.name);
    const token = this.add(node.name, node, context);
    this.uses.push([token, context.scope]);
    return token;
  }

  private addText(text: string, node: AnyNode, context: Context): CodeToken {
    const token = this.add(`"${text}`, node, context);
    token.term = text;
    this.mention(text, token);
    return token;
  }

  private add(text: string, { start }: AnyNode, { owner, holder, point }: Context): CodeToken {
    const token: CodeToken = {
      text,
      offset: start,
      term: undefined,
      isString: false,
      holder,
      point,
      owner,
      index: owner.tokens.length,
    };
    owner.tokens.push(token);
    return token;
  }

  private addFunction({ start }: AnyNode, body: AnyNode, token?: CodeToken): CodeFunction {
    const one: CodeFunction = { script: this.script, tokens: [], token, entry: entryPointOf(body), start, shape: '' };
    this.script.functions.push(one);
    return one;
  }

  private mention(term: Binding | string, token: CodeToken): void {
    getOrCreate(this.script.mentions, term, (): CodeToken[] => []).push(token);
  }
}

function shapeOf({ tokens }: CodeFunction): string {
  const numbers = new Map<Binding, number>();
  const words = tokens.map(({ text, term }) =>
    typeof term === 'object' ? `$${getOrCreate(numbers, term, () => numbers.size)}` : text,
  );
  return `${shortHash(words.join('\n'))}${tokens.length}`;
}

/** `a && b()` and `a ? b() : c()` are what a minifier makes of an `if`. */
function branchPointOf({ start, end }: AnyNode, outer: AnyNode, key: string): ProbePoint | undefined {
  const isBranch = is(outer, 'LogicalExpression')
    ? key === 'right'
    : is(outer, 'ConditionalExpression') && key !== 'test';
  return isBranch ? { start, end, form: 'expression' } : undefined;
}

/** A private name is minified as a variable is. */
function keyOf(key: AnyNode): string {
  return is(key, 'Identifier') ? key.name : is(key, 'Literal') ? String(key.value) : '#';
}

function isIdle(node: AnyNode): boolean {
  return (
    is(node, 'ExpressionStatement') &&
    isConstant(isUnary(node.expression, 'void') ? node.expression.argument : node.expression)
  );
}

function textOf(node: AnyNode): string {
  return (is(node, 'TemplateLiteral') && isPlainTemplate(node) ? node.quasis[0]?.value.cooked : keyOf(node)) ?? '';
}

function isPlainTemplate(node: AnyNode): boolean {
  return is(node, 'TemplateLiteral') && node.expressions.length === 0;
}
