import { type Fix, Problem, type Span } from '../../formats/common/diagnostic.ts';
import { asOperand } from './brackets.ts';
import { Cursor } from './cursor.ts';
import { ExpressionParser } from './expressions.ts';
import { isSymbol, isWord, spanOver, type Token } from './lexer.ts';
import { boundName, bracketChange, isOutputWord, type StatementLine, startsWith } from './lines.ts';
import { type Expression, POWERS } from './tree.ts';

// What Python has and a script has not, each with what to write in its place.

type Habit = (text: string, tokens: readonly Token[], inBlock: boolean) => Problem | null;

const NO_BRANCHES = 'There is no "if": nothing can branch on an encrypted value.';
const ARITHMETIC = 'Compute both sides, and pick by arithmetic';
const GENERAL_FORM = 'c * a + (1 - c) * b';
/** A longer formula is no help in a message. */
const LONGEST_SHOWN = 300;

function expressionOf(tokens: readonly Token[]): Expression | null {
  const [first] = tokens;
  if (!first) return null;
  const cursor = new Cursor(tokens, first);
  try {
    const expression = new ExpressionParser(cursor, false).expression();
    return cursor.peek() ? null : expression;
  } catch (error) {
    if (error instanceof Problem) return null;
    throw error;
  }
}

function sourceOf(text: string, tokens: readonly Token[]): string {
  return text.slice(tokens[0]?.start ?? 0, tokens.at(-1)?.end ?? 0);
}

function rewrite({ start, end }: Span, text: string): Fix[] {
  return [{ title: `Write "${text}"`, edits: [{ start, end, text }] }];
}

function endsValue(token: Token | undefined): boolean {
  return token !== undefined && (/^(name|number|power)$/.test(token.kind) || bracketChange(token) < 0);
}

/** Where a word stands after a value, as no name can. */
function infix(tokens: readonly Token[], word: string): number {
  return tokens.findIndex((token, index) => isWord(token, word) && endsValue(tokens[index - 1]));
}

function outsideBrackets(tokens: readonly Token[], symbol: string): number {
  let open = 0;
  return tokens.findIndex((token) => (open += bracketChange(token)) === 0 && isSymbol(token, symbol));
}

/** The form is only sure where the condition is a comparison, which gives 0 or 1. */
function choice(text: string, parts: (readonly Token[])[]): { form: string; sure: boolean } | null {
  const [condition, yes, no] = parts.map(expressionOf);
  if (!condition || !yes || !no) return null;
  const [c, a, b] = [condition, yes, no].map((part) => asOperand(text, part));
  const form = `${c} * ${a} + (1 - ${c}) * ${b}`;
  const sure = condition.kind === 'binary' && POWERS[condition.operator] === 1;
  return form.length > LONGEST_SHOWN ? null : { form, sure };
}

function choiceProblem(found: ReturnType<typeof choice>, lead: string, span: Span, whole: Span): Problem {
  const written = found ? lead + found.form : GENERAL_FORM;
  const message = `${NO_BRANCHES} ${ARITHMETIC}: ${written}${found?.sure ? '' : ', where the condition is 1 or 0'}.`;
  return new Problem('syntax', message, { span, fixes: found?.sure ? rewrite(whole, written) : [] });
}

/** The two values of an `if` whose branches do nothing but give one name a value, or return one. */
function branchValues(branches: readonly Token[][]): { lead: string; values: Token[][] } | null {
  const [yes = [], otherwise, no = []] = branches;
  const hasElse = branches.length === 3 && isWord(otherwise?.[0], 'else');
  if (hasElse && startsWith(yes, 'return') && startsWith(no, 'return'))
    return { lead: 'return ', values: [yes.slice(1), no.slice(1)] };
  const name = boundName(yes);
  if (name === null) return null;
  if (branches.length === 1) return { lead: `${name} = `, values: [yes.slice(2), yes.slice(0, 1)] };
  return hasElse && boundName(no) === name
    ? { lead: `${name} = `, values: [yes.slice(2), no.slice(2)] }
    : null;
}

/** For the lines of an `if` or a `while`, with their bodies. */
export function branchProblem(text: string, lines: readonly [StatementLine, ...StatementLine[]]): Problem {
  const [{ tokens, span }] = lines;
  if (isWord(tokens[0], 'while'))
    return new Problem(
      'syntax',
      'There is no "while": the number of rounds cannot depend on an encrypted value. Write "for i in range(10):" with a fixed count.',
    );
  const [head = [], ...branches] = lines
    .flatMap((line) => {
      const colon = outsideBrackets(line.tokens, ':');
      return colon < 0 ? [line.tokens] : [line.tokens.slice(0, colon), line.tokens.slice(colon + 1)];
    })
    .filter((part) => part.length > 0);
  const picked = isWord(head[0], 'if') ? branchValues(branches) : null;
  const found = picked && choice(text, [head.slice(1), ...picked.values]);
  return choiceProblem(found, picked?.lead ?? '', span, spanOver(span, lines.at(-1)?.span));
}

const conditional: Habit = (text, tokens) => {
  const [at, otherwise] = [infix(tokens, 'if'), infix(tokens, 'else')];
  const word = tokens[at];
  if (!word) return null;
  const isLed = startsWith(tokens, 'return') || isOutputWord(tokens[0]);
  const from = Math.max(outsideBrackets(tokens, '=') + 1, Number(isLed));
  const parts = [tokens.slice(at + 1, otherwise), tokens.slice(from, at), tokens.slice(otherwise + 1)];
  const found = from > 0 && otherwise > at ? choice(text, parts) : null;
  return choiceProblem(found, '', spanOver(word), spanOver(tokens[from] ?? word, tokens.at(-1)));
};

function refusal(message: string, token: Token | undefined): Problem | null {
  return token ? new Problem('syntax', message, { span: spanOver(token) }) : null;
}

const comprehension: Habit = (_, tokens) =>
  refusal(
    'There are no comprehensions. Arithmetic works on a whole array: for [2 * v for v in x], write 2 * x. To add up over rounds, write a "for" loop.',
    tokens[infix(tokens, 'for')],
  );

const lambda: Habit = (text, tokens) => {
  const at = tokens.findIndex(
    (token, index) => isWord(token, 'lambda') && tokens[index + 1]?.kind === 'name',
  );
  const word = tokens[at];
  if (!word) return null;
  const [name, colon] = [boundName(tokens), outsideBrackets(tokens, ':')];
  const [parameters, value] = [tokens.slice(3, colon), tokens.slice(colon + 1)];
  const sure = name !== null && at === 2 && colon > at && expressionOf(value) !== null;
  const written = sure
    ? `def ${name}(${sourceOf(text, parameters)}): return ${sourceOf(text, value)}`
    : 'def f(x): return 2 * x';
  return new Problem('syntax', `There is no "lambda". Give the function a name: ${written}.`, {
    span: spanOver(word),
    fixes: sure ? rewrite(spanOver(tokens[0] ?? word, tokens.at(-1)), written) : [],
  });
};

const itemAssignment: Habit = (text, tokens) => {
  const equals = ['=', '+=', '-=', '*=', '/=']
    .map((sign) => outsideBrackets(tokens, sign))
    .find((at) => at > 0);
  const target = expressionOf(tokens.slice(0, equals ?? 0));
  if (target?.kind !== 'index') return null;
  const x = asOperand(text, target.operand);
  const [index] = target.indices;
  const i = index?.kind === 'at' && target.indices.length === 1 ? asOperand(text, index.value) : 'i';
  const message = `A part of ${x} cannot be changed in place. Build a new array with concat or stack, or use a mask: mask = arange(len(${x})) == ${i}, then ${x} = mask * value + (1 - mask) * ${x}.`;
  return new Problem('syntax', message, { span: target.span });
};

const severalValues: Habit = (_, tokens) => {
  const comma = tokens[outsideBrackets(tokens, ',')];
  if (startsWith(tokens, 'return'))
    return refusal(
      'A function returns one value. Join several with stack([a, b]), or write a function for each.',
      comma,
    );
  if (!isSymbol(tokens[1], ',') || outsideBrackets(tokens, '=') < 0) return null;
  return refusal('A line gives one name a value. Write a line for each: a = x[0], then b = x[1].', comma);
};

const printCall: Habit = (text, tokens, inBlock) => {
  const call = isWord(tokens[0], 'print') ? expressionOf(tokens) : null;
  if (call?.kind !== 'call') return null;
  const shown = call.args.filter(({ kind }) => kind !== 'string');
  const written = `output ${shown.map(({ span }) => text.slice(span.start, span.end)).join(', ') || 'x'}`;
  const where = inBlock ? ', after the function or loop' : '';
  return new Problem(
    'syntax',
    `There is no "print". To decrypt and report a value, write "${written}"${where}.`,
    {
      fixes: shown.length > 0 && !inBlock ? rewrite(call.span, written) : [],
    },
  );
};

const append: Habit = (_, [, dot, word]) =>
  refusal(
    'A list cannot grow in place. Start with the first value, as in rows = [a], and write rows = concat([rows, [b]]).',
    isSymbol(dot, '.') && isWord(word, 'append') ? word : undefined,
  );

const remainder: Habit = (_, tokens) =>
  refusal(
    'There is no "%": encrypted values have no remainder. To work modulo a prime, set "plain_modulus" to it, with "integers: modular". For a percentage, write 0.05.',
    tokens.find((token) => isSymbol(token, '%')),
  );

const floorDivision: Habit = (_, tokens) =>
  refusal(
    'There is no "//": encrypted values cannot be rounded down. Divide with "/". A comment starts with "#".',
    tokens.find((token, index) => index > 0 && isSymbol(token, '/') && isSymbol(tokens[index + 1], '/')),
  );

const logic: Habit = (_, tokens) => {
  const not = tokens.find((token, index) => isWord(token, 'not') && endsValue(tokens[index + 1]));
  const sign = tokens.find((token) => token.kind === 'invalid' && '&|~'.includes(token.text));
  const word = tokens[infix(tokens, 'and')] ?? tokens[infix(tokens, 'or')] ?? not ?? sign;
  return refusal(
    `There is no "${word?.text}". A comparison gives 1 or 0, so write a * b for "and", a + b - a * b for "or", and 1 - a for "not", as in (x > 0) * (x < 5).`,
    word,
  );
};

const HABITS = [
  printCall,
  comprehension,
  lambda,
  conditional,
  itemAssignment,
  severalValues,
  append,
  remainder,
  floorDivision,
  logic,
];

/** For a line that does not parse. */
export function habitProblem(text: string, tokens: readonly Token[], inBlock: boolean): Problem | null {
  for (const habit of HABITS) {
    const problem = habit(text, tokens, inBlock);
    if (problem) return problem;
  }
  return null;
}
