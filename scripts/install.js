import { findNode } from '../bin/find-node.js';
import { installDependencies } from './lib/dependencies.js';

installDependencies();
// The script that follows is TypeScript, and would fail on an old Node without naming the cause.
findNode();
