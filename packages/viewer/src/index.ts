export { Board } from './board.tsx';
export { Viewer } from './viewer.tsx';
