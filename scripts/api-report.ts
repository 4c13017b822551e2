/**
 * Writes down the public API as a game's compiler sees it: one line for each field, parameter and member of a union.
 *
 * A type is reported by what it holds and not by how it was declared. So moving a member to a base interface changes no
 * line, a new field or option only adds lines, and a line that goes missing is a break.
 */
import ts from 'typescript';

const { TypeFlags, SymbolFlags, SignatureKind, ObjectFlags } = ts;

/** These pick one member out of a union, which says more than their name does. */
const SPELLED_OUT = ['CommandOf', 'EventOf'];

/** A type that is not exported is followed this many fields deep. */
const MAX_DEPTH = 7;

const isPrivate = (symbol: ts.Symbol): boolean =>
  /^(#|__@)/.test(symbol.name) || symbol.getJsDocTags().some(({ name }) => name === 'internal');

const isForeign = ({ declarations = [] }: ts.Symbol): boolean =>
  declarations.some((node) => /node_modules.(rxjs|immer|typescript)/.test(node.getSourceFile().fileName));

class Reporter {
  readonly lines = new Set<string>();
  readonly #open: ts.Type[] = [];

  constructor(
    private readonly checker: ts.TypeChecker,
    private readonly exported: ReadonlySet<ts.Symbol>,
  ) {}

  export(path: string, symbol: ts.Symbol): void {
    const { checker } = this;
    if (symbol.flags & SymbolFlags.Type) {
      const { typeParameters = [] } = symbol.declarations![0] as ts.InterfaceDeclaration;
      const parameters = typeParameters.map((node) => node.getText()).join(', ');
      this.lines.add(`type ${path}<${parameters}>`);
      this.#spellOut(path, checker.getDeclaredTypeOfSymbol(symbol));
    } else if (symbol.flags & SymbolFlags.Value) {
      this.#spellOut(path, checker.getTypeOfSymbol(symbol));
    }
  }

  /** Reports a type by its name if a game can name it, and otherwise by what it holds. */
  #report(path: string, type: ts.Type): void {
    const { aliasSymbol, symbol } = type;
    const isKnown = (name?: ts.Symbol): boolean =>
      !!name && !name.name.startsWith('__') && (isForeign(name) || this.exported.has(name));
    const isAlias = isKnown(aliasSymbol) && !SPELLED_OUT.includes(aliasSymbol!.name);
    const isInstance = isKnown(symbol) && !!(symbol.flags & SymbolFlags.Type);
    if (type.flags & TypeFlags.Undefined && path.endsWith('?')) return;
    if (this.checker.isArrayType(type) || (!isAlias && !isInstance)) return this.#spellOut(path, type);
    const given = isAlias ? type.aliasTypeArguments : (type as ts.TypeReference).typeArguments;
    this.lines.add(`${path}: ${(isAlias ? aliasSymbol! : symbol).name}`);
    given?.forEach((argument, i) => {
      if (!(argument as { isThisType?: boolean }).isThisType) this.#report(`${path}<${i}>`, argument);
    });
  }

  #spellOut(path: string, type: ts.Type): void {
    const { checker } = this;
    if (this.#open.includes(type) || this.#open.length > MAX_DEPTH) return void this.lines.add(`${path}: …`);
    this.#open.push(type);
    const isMapped = type.flags & TypeFlags.Object && (type as ts.ObjectType).objectFlags & ObjectFlags.Mapped;
    if (type.isUnion()) {
      // A union that holds a named one, such as `Vec<D> | undefined`, remembers that in `origin`.
      const { types } = (type as { origin?: ts.UnionType }).origin?.types ? (type as never)['origin'] : type;
      for (const member of types as ts.Type[]) this.#report(path + this.#tagOf(member), member);
    } else if (checker.isArrayType(type) || checker.isTupleType(type)) {
      const isTuple = checker.isTupleType(type);
      checker.getTypeArguments(type as never).forEach((item, i) => this.#report(`${path}[${isTuple ? i : ''}]`, item));
    } else if (type.flags & (TypeFlags.Object | TypeFlags.Intersection) && !(isMapped && this.#isEmpty(type))) {
      this.#members(path, type);
    } else {
      this.lines.add(`${path}: ${checker.typeToString(type, undefined, ts.TypeFormatFlags.NoTruncation)}`);
    }
    this.#open.pop();
  }

  #isEmpty(type: ts.Type): boolean {
    return type.getProperties().length + this.checker.getIndexInfosOfType(type).length === 0;
  }

  /** Tells the members of a union apart by their `type` or `kind`. */
  #tagOf(member: ts.Type): string {
    const field = member.getProperty('kind') ?? member.getProperty('type');
    const other = member.getProperty('type');
    const tags = [other, field].map((symbol) => symbol && this.checker.getTypeOfSymbol(symbol));
    const tag = tags.find((type) => type?.isStringLiteral());
    return tag ? `{${(tag as ts.StringLiteralType).value}}` : '';
  }

  #members(path: string, type: ts.Type): void {
    const { checker } = this;
    const field = (at: string, symbol: ts.Symbol, isOptional: boolean): void =>
      this.#report(at + (isOptional ? '?' : ''), checker.getTypeOfSymbol(symbol));
    for (const symbol of type.getProperties()) {
      if (!isPrivate(symbol)) field(`${path}.${symbol.name}`, symbol, !!(symbol.flags & SymbolFlags.Optional));
    }
    for (const index of checker.getIndexInfosOfType(type)) this.#report(`${path}[key]`, index.type);
    checker.getSignaturesOfType(type, SignatureKind.Call).forEach((signature, overload) => {
      const call = `${path}${overload > 0 ? `#${overload + 1}` : ''}`;
      for (const { symbol } of signature.typeParameters ?? []) {
        this.lines.add(`${call}<${symbol.declarations![0]!.getText()}>`);
      }
      signature.parameters.forEach((parameter, i) => {
        const declaration = parameter.valueDeclaration as ts.ParameterDeclaration;
        field(
          `${call}(${declaration.dotDotDotToken ? '...' : ''}${i})`,
          parameter,
          checker.isOptionalParameter(declaration),
        );
      });
      this.#report(`${call}()`, signature.getReturnType());
    });
    if (this.#isEmpty(type) && type.getCallSignatures().length === 0) this.lines.add(`${path}: {}`);
  }
}

/** @param files - By entry point, its source or its declaration file. Returns the report of each. */
export function reportApi(files: Readonly<Record<string, string>>): Record<string, string> {
  const options = { strict: true, types: [], target: ts.ScriptTarget.ES2022, module: ts.ModuleKind.Preserve };
  const program = ts.createProgram(Object.values(files), options);
  const checker = program.getTypeChecker();
  const exportsOf = (file: string): (readonly [string, ts.Symbol])[] =>
    checker
      .getExportsOfModule(checker.getSymbolAtLocation(program.getSourceFile(file)!)!)
      .map((symbol) => [symbol.name, symbol.flags & SymbolFlags.Alias ? checker.getAliasedSymbol(symbol) : symbol]);
  const exported = new Set(Object.values(files).flatMap((file) => exportsOf(file).map(([, symbol]) => symbol)));
  const reportOf = (file: string): string => {
    const reporter = new Reporter(checker, exported);
    for (const [name, symbol] of exportsOf(file)) reporter.export(name, symbol);
    return [...[...reporter.lines].sort(), ''].join('\n');
  };
  return Object.fromEntries(Object.entries(files).map(([entry, file]) => [entry, reportOf(file)]));
}
