import type { Node } from '../graph/nodes.ts';
import type { BinaryOperator } from '../syntax/tree.ts';
import { add, divide, equal, less, multiply, not, raise, subtract } from './builders/arithmetic.ts';
import { matmul } from './builders/products.ts';
import type { Site } from './scope.ts';

export const operators: Readonly<Record<BinaryOperator, (site: Site, a: Node, b: Node) => Node>> = {
  '+': add,
  '-': subtract,
  '*': multiply,
  '/': divide,
  '^': raise,
  '@': matmul,
  '<': less,
  '>': (site, a, b) => less(site, b, a),
  '<=': (site, a, b) => not(site, less(site, b, a)),
  '>=': (site, a, b) => not(site, less(site, a, b)),
  '==': equal,
  '!=': (site, a, b) => not(site, equal(site, a, b)),
};
