import type { State } from './state.ts';

export const ROUTES = ['sandbox', 'lessons', 'parties', 'benchmark', 'manual'] as const;
/** The header does not list the last: it is reached from the examples. */
const ALL_ROUTES = [...ROUTES, 'digit'] as const;
export type Route = (typeof ALL_ROUTES)[number];
export type Theme = 'light' | 'dark';
export type ComputeTab = 'steps' | 'script';
export type SeeTab = 'result' | 'inspect' | 'plots' | 'code';
/** On a narrow screen, one column shows at a time. */
export type Pane = 'lesson' | 'setup' | 'compute' | 'see';

export interface ViewState {
  route: Route;
  /** What follows the route's name: `noise` in `#/lessons/noise`. */
  routeDetail: string;
  themeChoice: Theme | 'system';
  theme: Theme;
  /** Large type, for a projector. */
  large: boolean;
  computeTab: ComputeTab;
  seeTab: SeeTab;
  /** What the left column shows while a lesson is open. */
  sideTab: 'lesson' | 'setup';
  pane: Pane;
  worksOffline: boolean;
}

export const FIRST_VIEW: ViewState = {
  route: 'sandbox',
  routeDetail: '',
  themeChoice: 'system',
  theme: 'light',
  large: false,
  computeTab: 'steps',
  seeTab: 'result',
  sideTab: 'lesson',
  pane: 'compute',
  worksOffline: false,
};

export function routeHash(route: Route, detail = ''): string {
  return detail ? `#/${route}/${detail}` : `#/${route}`;
}

/** Any other fragment, such as a shared link's, is the sandbox. */
export function followHash(state: State, hash: string): void {
  const [, name, routeDetail = ''] = /^#\/(\w+)(?:\/(.*))?$/.exec(hash) ?? [];
  const route =
    ALL_ROUTES.find((known) => known === name) ?? (hash.startsWith('#lesson=') ? 'lessons' : 'sandbox');
  state.view.setState((view) => {
    if (route === 'lessons') return { route, routeDetail, pane: 'lesson', sideTab: 'lesson' };
    return { route, routeDetail, pane: view.pane === 'lesson' ? 'compute' : view.pane };
  });
}

export function navigate(state: State, route: Route, detail = ''): void {
  location.hash = routeHash(route, detail);
  followHash(state, routeHash(route, detail));
}

export function showCompute(state: State, computeTab: ComputeTab): void {
  state.view.setState({ computeTab, pane: 'compute' });
}

export function showSee(state: State, seeTab: SeeTab): void {
  state.view.setState({ seeTab, pane: 'see' });
}

/** Selecting a value is a wish to see it, unless the plots or the code are following the selection. */
export function revealSelection(state: State): void {
  if (state.view.getState().seeTab === 'result') state.view.setState({ seeTab: 'inspect' });
}

export function showOutputsAgain(state: State): void {
  if (state.view.getState().seeTab === 'inspect') state.view.setState({ seeTab: 'result' });
}

export function showSide(state: State, sideTab: 'lesson' | 'setup'): void {
  state.view.setState({ sideTab, pane: sideTab });
}

export function setLarge(state: State, large: boolean): void {
  state.view.setState({ large });
}
