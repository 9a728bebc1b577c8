import { app } from '../../state/app.ts';
import { digitStore } from '../../state/course/digit.ts';

export const useDigit = digitStore(app);
