import { assemble } from '../assembly/assemble.ts';
import { chooseByForecast } from '../levels/choice/aim.ts';
import type { Chosen } from '../levels/choice/choose.ts';
import { lower } from '../levels/schedule/lower.ts';
import { fitsInMemory } from '../memory/total.ts';
import type { Plan } from '../plan.ts';

/** Under this degree the chain is short, and only the size of the arrays can fill the memory. */
const HUNGRY_DEGREE = 16384;

/** Parameters that can be advised. Null where none are sure to serve, or the engine could not run them. */
export function chooseSurely(plan: Plan): Chosen | null {
  const chosen = chooseByForecast(plan);
  // A file of Galois keys cannot be read under other parameters than its own.
  if (!chosen || chosen.parameters.degree < HUNGRY_DEGREE || plan.settings.files.galois) return chosen;
  return fitsInMemory(assemble(lower(chosen.plan, chosen.parameters), chosen.parameters)) ? chosen : null;
}
