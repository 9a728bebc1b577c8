/** Two small models, fitted by gradient descent over the whole training set. */
import type { Random } from '../../course/invented/random.ts';

export interface Case {
  features: number[];
  label: number;
}

export interface Layer {
  weights: number[][];
  biases: number[];
}

export interface Network {
  hidden: Layer;
  last: Layer;
}

const ROUNDS = 2000;
/** Small weights keep the scores in a narrow range, which is what makes them cheap to compute encrypted. */
const DECAY = 0.01;

export function total(values: readonly number[]): number {
  return values.reduce((sum, value) => sum + value, 0);
}

function dot(a: readonly number[], b: readonly number[]): number {
  return total(a.map((value, i) => value * (b[i] ?? 0)));
}

export function applyLayer({ weights, biases }: Layer, input: readonly number[]): number[] {
  return weights.map((row, i) => dot(row, input) + (biases[i] ?? 0));
}

export function applyNetwork({ hidden, last }: Network, features: readonly number[]): number[] {
  return applyLayer(last, applyLayer(hidden, features).map(square));
}

const square = (value: number): number => value * value;

function randomLayer(inputs: number, outputs: number, random: Random): Layer {
  const row = (length: number): number[] => Array.from({ length }, () => random() - 0.5);
  return { weights: Array.from({ length: outputs }, () => row(inputs)), biases: row(outputs) };
}

/** What one case says about a layer: its input, and the loss's slope at each of its outputs. */
interface Feedback {
  input: number[];
  slopes: number[];
}

function descend({ weights, biases }: Layer, feedback: readonly Feedback[], rate: number): Layer {
  const mean = (read: (item: Feedback) => number): number => total(feedback.map(read)) / feedback.length;
  const slope = (i: number, j: number): number =>
    mean(({ input, slopes }) => (slopes[i] ?? 0) * (input[j] ?? 0));
  return {
    weights: weights.map((row, i) => row.map((weight, j) => weight - rate * (slope(i, j) + DECAY * weight))),
    biases: biases.map((bias, i) => bias - rate * mean(({ slopes }) => slopes[i] ?? 0)),
  };
}

/** Labels are 0 and 1. The layer has one output, whose sigmoid is the chance of a 1. */
export function trainLogistic(cases: readonly Case[], inputs: number, random: Random): Layer {
  let layer = randomLayer(inputs, 1, random);
  for (let round = 0; round < ROUNDS; round += 1) {
    const feedback = cases.map(({ features, label }) => ({
      input: features,
      slopes: applyLayer(layer, features).map((score) => 1 / (1 + Math.exp(-score)) - label),
    }));
    layer = descend(layer, feedback, 0.5);
  }
  return layer;
}

function backpropagate(
  { hidden, last }: Network,
  { features, label }: Case,
): Record<keyof Network, Feedback> {
  const sums = applyLayer(hidden, features);
  const squares = sums.map(square);
  const odds = applyLayer(last, squares).map(Math.exp);
  const slopes = odds.map((value, i) => value / total(odds) - Number(i === label));
  const column = (j: number): number[] => last.weights.map((row) => row[j] ?? 0);
  return {
    last: { input: squares, slopes },
    hidden: { input: features, slopes: sums.map((sum, j) => 2 * sum * dot(column(j), slopes)) },
  };
}

/** One hidden layer whose activation is the square, trained on the softmax of its scores. */
export function trainNetwork(
  cases: readonly Case[],
  [inputs, width, classes]: readonly [number, number, number],
  random: Random,
): Network {
  let network = { hidden: randomLayer(inputs, width, random), last: randomLayer(width, classes, random) };
  for (let round = 0; round < ROUNDS; round += 1) {
    const feedback = cases.map((item) => backpropagate(network, item));
    const step = (name: keyof Network): Layer =>
      descend(
        network[name],
        feedback.map((item) => item[name]),
        0.1,
      );
    network = { hidden: step('hidden'), last: step('last') };
  }
  return network;
}

/** As the script will state it, so that the accuracy is measured on the same numbers. */
export function rounded({ weights, biases }: Layer): Layer {
  const round = (values: number[]): number[] => values.map((value) => Number(value.toFixed(3)));
  return { weights: weights.map(round), biases: round(biases) };
}
