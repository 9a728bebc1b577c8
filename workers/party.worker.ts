import { expose } from 'comlink';
import { api } from './party-api.ts';

expose(api);
