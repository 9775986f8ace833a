import type { SourceLanguageId } from "../knowledge/extensions";
import type { CouldNotTell } from "../model/could-not-tell";
import type { Project } from "../model/project";
import type { Construction } from "../model/source";
import type {
  Binding,
  Call,
  ClassSummary,
  Expression,
  Field,
  FileSummary,
  FunctionSummary,
  Import,
  Member,
} from "./summary";
import type { SyntaxNode } from "./syntax";
import type { External, Instance, Module, Value } from "./values";

/** One front end: all that the analysis needs to know of a language and of its Pulumi SDK. */
export interface Language {
  readonly id: SourceLanguageId;
  /** The tree-sitter grammar for a file. */
  grammar(path: string): string;
  /** Node types whose children `summarise` never looks at. */
  readonly leaves: readonly string[];
  /** Rewrites valid code that the grammar does not know, keeping every offset. Nodes still give the original text. */
  respell?(text: string): string;
  summarise(root: SyntaxNode, path: string, text: string): FileSummary;
  /**
   * The names of the files that the resolver reads in the folders above a source file: only the nearest file of each
   * name, or all of them.
   */
  readonly manifests: { readonly nearest?: RegExp; readonly all?: RegExp };
  createResolver(workspace: Workspace): Resolver;

  /** Whether code uses another file just by naming one of its declarations, with no import that loads the file. */
  readonly reachesByName: boolean;
  /** Whether code can call an extension method without naming the class that declares it. */
  readonly hasExtensionMethods: boolean;
  /** Whether `summarise` already records `list.get(0)` as the item at that index. */
  readonly summarisesGetByIndex: boolean;

  /** Which Pulumi SDK something external belongs to, if any. */
  sdkSymbol(external: External): SdkSymbol | undefined;
  /** Picks what an undeclared name stands for, from the guesses that external wildcard imports offer. */
  chooseGuess?(name: string, guesses: readonly External[]): External;
  /** The resource that a call of something external declares, if it surely declares one. */
  resourceOf(callee: External, call: Call, evaluator: Evaluator): ResourceClass | undefined;
  /** The resource that calling one of the program's functions declares, where functions stand in for constructors. */
  resourceMadeBy?(callee: FunctionSummary, evaluator: Evaluator): ResourceClass | undefined;
  /** How many arguments come before a resource's name, or before an invoke's inputs. Go passes a context there. */
  readonly leadingArguments: number;
  /**
   * The lowest argument index at which the core SDK's component class, or its function that registers a component, can
   * take options.
   */
  readonly componentOptionsAt: number;
  /** How a language without constructors declares components. Without this, they are classes. */
  readonly components?: ComponentRules;
  /** Extracts a construction's name, inputs and options. */
  partsOf(call: Call, resource: ResourceClass, evaluator: Evaluator): ConstructionParts;
  /**
   * Matches the end of the qualified name of a provider's function (an invoke). The group captures the function's own
   * name.
   */
  readonly invokePattern: RegExp;
  /**
   * Whether the SDK, given a `provider` of another package, passes it on to the resource's children and picks another
   * provider for the resource itself.
   */
  readonly handsOnForeignProvider: boolean;
  /** Whether the SDK's `all` takes its Outputs as one list, or one by one. */
  readonly allTakes: "list" | "arguments";
  readonly waiting: WaitingRules;
  /** The callback, if the call is an Output's `apply`. */
  applyCallback(call: Call, evaluator: Evaluator): Expression | undefined;
  /** The names of an Output's `apply` methods. */
  readonly applyNames: readonly string[];
  /** Names of library functions that call a function passed to them: for each item of a collection, or just once. */
  readonly callers: { readonly each: ReadonlySet<string>; readonly once: ReadonlySet<string> };
  /** The result of a library call, for the few whose result matters, such as `functools.partial`. */
  resultOf?(callee: External, call: Call, evaluator: Evaluator): readonly Value[] | undefined;
}

/** How code waits for an Output's value, besides by `await`. */
export interface WaitingRules {
  /** Library calls that return only once their receiver, or an argument, has settled. */
  readonly blocks: readonly string[];
  /** The methods that settle a future, a latch or a channel. */
  readonly settles: readonly string[];
  /** The class of promises whose constructor hands its callback a function that settles them. */
  readonly promiseClass?: string;
  /** The SDK's function that gives an Output's value, or a promise of it. */
  readonly unwrap?: {
    readonly name: string;
    /** The Output that a call unwraps, or `undefined` if the call is to another function of the same name. */
    outputOf(call: Call, mayBeOutput: (expression: Expression) => boolean): Expression | undefined;
  };
}

export interface ComponentRules {
  /** Whether a function stands for a component's constructor. */
  isConstructor(code: FunctionSummary): boolean;
  /** Whether a function is a method of a component's type. */
  isMethod(code: FunctionSummary, evaluator: Evaluator): boolean;
  /** The object that a call registers as a component, and the options that it is given. */
  registeredBy(call: Call): { readonly object: Expression; readonly options: readonly Expression[] } | undefined;
}

export interface SdkSymbol {
  /** The Pulumi package, such as `aws-native`. The core SDK is `pulumi`. */
  readonly package: string;
  /** The path from the package's root, such as `s3`, `Bucket`. */
  readonly path: readonly string[];
  /** Whether only its name suggests that it is a Pulumi package. */
  readonly thirdParty?: boolean;
}

export type ResourceClass = Pick<Construction, "kind" | "package" | "possiblePackages" | "className">;

export interface ConstructionParts {
  readonly name?: Expression;
  readonly inputs: Fields;
  readonly options: Fields;
}

/** The fields that an object is given, with keys in camelCase. */
export interface Fields {
  readonly given: readonly Field[];
  /** False when the object may have more fields. */
  readonly complete: boolean;
}

/**
 * Answers queries about the code of one language. The analysis implements it, and a front end uses it to recognise its
 * SDK.
 */
export interface Evaluator {
  readonly language: Language;
  readonly classes: ClassHierarchy;
  evaluate(expression: Expression): readonly Value[];
  union(expressions: readonly Expression[]): readonly Value[];
  valuesOf(binding: Binding): readonly Value[];
  memberOf(value: Value, member: Member): readonly Value[];
  /** The resource that a call declares, if it surely declares one. */
  resourceOf(call: Call): ResourceClass | undefined;
  /** The program's own functions that a call runs. */
  functionsRunBy(call: Call): readonly FunctionSummary[];
  /** Runs a step that may recurse, unless the evaluation is too deep already. */
  nested(compute: () => readonly Value[]): readonly Value[];
}

export interface ClassHierarchy {
  /** A class and all its bases in the repository, nearest first. */
  lineage(summary: ClassSummary): readonly ClassSummary[];
  basesOf(summary: ClassSummary): readonly Value[];
  /** A class is a resource when its bases lead to one of Pulumi's. */
  resourceClass(summary: ClassSummary): ResourceClass | undefined;
  /** The value of a member. For a getter, this is what the getter returns. */
  member(receiver: ClassSummary | Instance, name: string): readonly Value[] | undefined;
  /** The nearest declaration of a member and, for `this`, those that override it. */
  bindings(receiver: ClassSummary | Instance, name: string): readonly Binding[];
  getters(receiver: ClassSummary | Instance, name: string): readonly FunctionSummary[];
}

/**
 * The program under analysis, whose search path and build files also serve the shared code that it loads. Each request
 * has an object of its own. It has no project and no entries when files are analysed without a program.
 */
export interface ProgramStart {
  readonly project?: Project;
  readonly entries: readonly string[];
}

/** Finds a language's files. It lives for one run, so it may cache. */
export interface Resolver {
  /** The files that the runtime starts from, or why there are none. The reason completes "The program …". */
  entryFiles(project: Project): readonly string[] | { readonly reason: string };
  resolve(specifier: Import, program: ProgramStart): Module;
  /**
   * Whether an import in shared code may resolve differently in another program. If this is omitted, no import does.
   */
  dependsOnProgram?(specifier: Import): boolean;
  /** The files that a file depends on, in a language whose imports do not list them all. */
  reaches?(file: FileSummary, program: ProgramStart): readonly string[];
  /** A member that is declared outside its class, as Go's methods and C#'s extension methods are. */
  outsideMember?(receiver: Value, member: Member, evaluator: Evaluator): readonly Value[] | undefined;
}

/** The files of a run. No method throws: an unreadable file or folder is treated as missing. */
export interface Workspace {
  /** Receives each manifest or folder that exists but cannot be read. */
  readonly gaps: CouldNotTell[];
  summary(path: string): FileSummary | undefined;
  isFile(path: string): boolean;
  isFolder(path: string): boolean;
  /** The names of a folder's files and subfolders, sorted. */
  list(folder: string): { readonly files: readonly string[]; readonly folders: readonly string[] };
  /** A manifest's text. */
  read(path: string): string | undefined;
  realPath(path: string): string;
  /** A folder and those above it, up to the repository's root. */
  ancestors(folder: string): readonly string[];
}
