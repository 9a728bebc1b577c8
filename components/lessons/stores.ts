import { app } from '../../state/app.ts';
import { ownLessonsStore } from '../../state/course/library.ts';
import { presentingStore } from '../../state/course/presenting.ts';
import { progressStore } from '../../state/course/progress.ts';

export const useOwnLessons = ownLessonsStore(app);
export const usePresenting = presentingStore(app);
export const useProgress = progressStore(app);
