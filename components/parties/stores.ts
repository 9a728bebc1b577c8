import { app } from '../../state/app.ts';
import { partiesStore } from '../../state/parties.ts';

export const useParties = partiesStore(app);
