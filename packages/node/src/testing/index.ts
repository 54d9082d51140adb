export { describeWithChromium } from './chromium.ts';
export { startChromium } from './start-chromium.ts';
export { folderWith, parseCsv, readCsv } from './folders.ts';
export { describeWithRedis, password, startRedis } from './redis-server.ts';
export { brawlers, crawl, duel, fighters, sniper } from './studies.ts';
