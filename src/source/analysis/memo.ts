import { NOTHING } from "../summary";

/** A cycle is evaluated again while its answers grow, up to this many times. */
const MAX_ROUNDS = 5;

interface Question<Item> {
  answer: readonly Item[];
  state: "open" | "unfinished" | "provisional" | "final";
  /** Whether its answer was used before it was finished. */
  isCircular: boolean;
}

/** Memoises a recursion that may have cycles or run too deep. */
export class RecursionMemo<Context, Item> {
  private readonly questions = new Map<Context, Map<object, Question<Item>>>();
  /** The questions whose answers depend on an unfinished answer. */
  private provisional: Question<Item>[] = [];
  private unfinishedUses = 0;
  private hasGrown = false;
  private depth = 0;

  constructor(
    private readonly maxDepth: number,
    private readonly whenTooDeep: readonly Item[],
  ) {}

  ask(key: object, context: Context, compute: () => readonly Item[]): readonly Item[] {
    const question = this.questionFor(key, context);
    if (question.state === "unfinished") question.isCircular = true;
    if (question.state !== "open") {
      if (question.state !== "final") this.unfinishedUses++;
      return question.answer;
    }
    if (this.depth >= this.maxDepth) return this.whenTooDeep;
    if (this.depth > 0) return this.answer(question, compute);

    for (let round = 1; question.state === "open"; round++) {
      this.hasGrown = false;
      this.answer(question, compute);
      const state = this.hasGrown && round < MAX_ROUNDS ? "open" : "final";
      for (const each of this.provisional) each.state = state;
      this.provisional = [];
    }
    return question.answer;
  }

  private answer(question: Question<Item>, compute: () => readonly Item[]): readonly Item[] {
    const before = this.unfinishedUses;
    question.state = "unfinished";
    this.depth++;
    const answer = compute();
    this.depth--;
    if (question.isCircular && answer.length > question.answer.length) this.hasGrown = true;
    question.state = this.unfinishedUses === before ? "final" : "provisional";
    if (question.state === "provisional") this.provisional.push(question);
    return (question.answer = answer);
  }

  private questionFor(key: object, context: Context): Question<Item> {
    let table = this.questions.get(context);
    if (!table) this.questions.set(context, (table = new Map<object, Question<Item>>()));
    let question = table.get(key);
    if (!question) table.set(key, (question = { answer: NOTHING, state: "open", isCircular: false }));
    return question;
  }
}
