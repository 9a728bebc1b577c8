import { app } from '../../state/app.ts';
import { codeStore } from '../../state/code.ts';

export const useCode = codeStore(app);
