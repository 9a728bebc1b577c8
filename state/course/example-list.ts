import type { Route } from '../view.ts';

export interface Example {
  /** Its file in public/examples, without `.he`. */
  id: string;
  title: string;
  hint: string;
  /** Set where its results are best seen in the slot view. */
  inspect?: string;
  /** Set where it has a page of its own. */
  route?: Route;
}

/** After the first, from the simplest to the deepest. */
export const EXAMPLES: readonly Example[] = [
  { id: 'draw-a-digit', title: 'Draw a digit', hint: 'A network reads it, encrypted', route: 'digit' },
  { id: 'vote-tally', title: 'Vote tally', hint: 'Add ballots that nobody can read' },
  { id: 'private-lookup', title: 'Private lookup', hint: 'Fetch a row without saying which' },
  { id: 'salary-statistics', title: 'Salary statistics', hint: 'Mean and variance of a CSV column' },
  { id: 'large-table', title: 'A large table', hint: 'Statistics on 100,000 rows' },
  { id: 'vector-search', title: 'Vector search', hint: 'The nearest of 1,000 voiceprints' },
  { id: 'picture-filters', title: 'Picture filters', hint: 'Blur and edges, by rotation', inspect: 'edges' },
  { id: 'trained-model', title: 'Trained model', hint: 'From scikit-learn, on 342 rows' },
  { id: 'neural-network', title: 'Neural network', hint: 'Name a penguin’s species' },
  { id: 'logistic-regression', title: 'Logistic regression', hint: 'A trained model, with its sigmoid' },
  { id: 'train-regression', title: 'Train a regression', hint: 'Gradient descent on encrypted rows' },
  { id: 'distance', title: 'Distance', hint: 'Between two secret places' },
  { id: 'secret-word', title: 'Secret word', hint: 'Match a guess, letter by letter' },
  { id: 'who-is-richer', title: 'Who is richer', hint: 'Compare two hidden fortunes' },
];
